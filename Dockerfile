FROM python:3.12-slim

# "[models]" adds the AI in other languages, and building photo decks: about 1.5 GB.
ARG EXTRAS=""

RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN if [ -n "$EXTRAS" ]; then \
        pip install --no-cache-dir --no-deps torch==2.13.0 \
            --index-url https://download.pytorch.org/whl/cpu; \
    fi
RUN --mount=target=/source pip install --no-cache-dir -c /source/constraints.txt "/source$EXTRAS"

RUN useradd --create-home parlour && install -d -o parlour /data
USER parlour
ENV PARLOUR_HOME=/data
VOLUME /data
ENTRYPOINT ["parlour"]
CMD ["serve"]
