"""A request as the mock records it, and the error that it may get."""

import json
import math
from dataclasses import dataclass, field
from http import HTTPStatus, client
from typing import Self

from aiohttp import BodyPartReader, web

from tools.benchmarks.mock_discord.messages import Payload


@dataclass
class Request:
    method: str
    path: str
    body: Payload  # with the query
    query: dict[str, str] = field(default_factory=dict)
    sent: bytes = b""  # the JSON as it came
    uploads: dict[str, int] = field(default_factory=dict)  # sizes, by names such as `files[0]`
    at: float = 0.0  # when it took effect, by `time.perf_counter()`
    status: int = 200
    code: int = 0  # Discord's, for an error
    injected: bool = False  # whether `rest.fail` made it fail
    message: Payload | None = None  # that it posted or edited, and which later edits change

    @classmethod
    async def read(cls, http: web.Request) -> Self:
        request = cls(http.method, http.path, dict(http.query), dict(http.query))
        if http.content_type.startswith("multipart/"):
            async for part in await http.multipart():
                assert isinstance(part, BodyPartReader) and part.name
                if part.name == "payload_json":
                    request.sent = bytes(await part.read())
                else:
                    request.uploads[part.name] = len(await part.read())
        else:
            request.sent = await http.read()
        sent = json.loads(request.sent or "{}")
        request.body |= {"commands": sent} if isinstance(sent, list) else sent
        return request

    @property
    def line(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def limited(self) -> bool:
        """Whether it counts towards the global limit, as all but an interaction's requests do."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


@dataclass
class Failure(Exception):
    status: int
    code: int = 0
    retry_after: float = 0.0  # seconds, in a 429
    is_global: bool = False

    def body(self) -> Payload:
        body = {"code": self.code, "message": client.responses.get(self.status, "Failed")}
        if self.status != HTTPStatus.TOO_MANY_REQUESTS:
            return body
        return {**body, "retry_after": self.retry_after, "global": self.is_global}

    def headers(self) -> dict[str, str]:
        if self.status != HTTPStatus.TOO_MANY_REQUESTS:
            return {}
        scope = "global" if self.is_global else "user"
        return {"Retry-After": str(math.ceil(self.retry_after)), "X-RateLimit-Scope": scope}
