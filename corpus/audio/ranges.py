"""Byte ranges, without which an iPhone plays nothing."""

import re

from django.http import HttpRequest, HttpResponse

ONE_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)


def ranged_response(request: HttpRequest, content: bytes, content_type: str) -> HttpResponse:
    """The part that the request asks for. Several ranges, or a garbled one, get the whole."""
    response = HttpResponse(content, content_type, headers={"Accept-Ranges": "bytes"})
    asked = ONE_RANGE.fullmatch(request.headers.get("Range", "").strip())
    first, last = asked.groups() if asked else ("", "")
    if not (first or last) or (first and last and int(last) < int(first)):
        return response
    size = len(content)
    start = int(first) if first else max(0, size - int(last))
    end = min(int(last), size - 1) if first and last else size - 1
    if start >= size:
        response.status_code, response.content = 416, b""
        response["Content-Range"] = f"bytes */{size}"
    else:
        response.status_code, response.content = 206, content[start : end + 1]
        response["Content-Range"] = f"bytes {start}-{end}/{size}"
    return response
