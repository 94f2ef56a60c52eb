FROM python:3.12-slim

# "[models]" adds rare words, other languages, photo decks and the solver's models: about 1.5 GB.
ARG EXTRAS=""

RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN if [ -n "$EXTRAS" ]; then \
        pip install --no-cache-dir torch==2.13.0 --index-url https://download.pytorch.org/whl/cpu; \
    fi
RUN --mount=target=/source pip install --no-cache-dir "/source$EXTRAS"

RUN useradd --create-home parlour && install -d -o parlour /data
USER parlour
ENV PARLOUR_HOME=/data
VOLUME /data
ENTRYPOINT ["parlour"]
CMD ["serve"]
