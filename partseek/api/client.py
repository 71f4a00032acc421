"""The backend that calls the HTTP API of a running service."""

import os
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import httpx

from partseek.api.backend import Backend
from partseek_core.utils.errors import InputError, NotFoundError, PartseekError, ServiceError, TooLargeError
from partseek_query.options import CheckOptions, CompareOptions, FilterOptions, QueryFile, SearchOptions
from partseek_query.schemas import (
    ClassList,
    Comparison,
    DuplicateList,
    DuplicateMatch,
    FaceList,
    Facet,
    FacetList,
    Part,
    PartClass,
    PartList,
    SearchResponse,
    SnapshotInfo,
)

_ERROR_TYPE_BY_STATUS = {400: InputError, 404: NotFoundError, 413: TooLargeError, 422: InputError}
_TIMEOUT = httpx.Timeout(300, connect=10)


class HttpBackend(Backend):
    """Sends each operation to the service at `url`, with `token` or else `PARTSEEK_TOKEN` as the bearer token."""

    def __init__(self, url: str, token: str | None) -> None:
        if not url.startswith(("http://", "https://")) or "@" in url:
            raise InputError("a server's URL has the form http://HOST:8000; put a token in PARTSEEK_TOKEN")
        token = (token or os.environ.get("PARTSEEK_TOKEN", "")).strip()
        headers = {b"authorization": f"Bearer {token}".encode()} if token else {}
        self._url = url
        self._http = httpx.Client(base_url=f"{url.rstrip('/')}/v1", headers=headers, timeout=_TIMEOUT)

    def search_parts(self, files: Sequence[QueryFile], options: SearchOptions) -> SearchResponse:
        form = options.model_dump(exclude_none=True)
        body = self._send_request("POST", "search", data=form, files=_build_uploads(files))
        return SearchResponse.model_validate_json(body)

    def check_model(self, file: QueryFile, options: CheckOptions) -> DuplicateList:
        body = self._send_request("POST", "check", data=options.model_dump(), files=_build_uploads([file]))
        return DuplicateList.model_validate_json(body)

    def compare_parts(self, first: QueryFile | str, second: QueryFile | str, options: CompareOptions) -> Comparison:
        form = options.model_dump()
        uploads = {}
        for side, source in (("first", first), ("second", second)):
            if isinstance(source, str):
                form[f"{side}_part"] = source
            else:
                uploads[f"{side}_file"] = (PurePath(source.name).name, source.data)
        return Comparison.model_validate_json(self._send_request("POST", "compare", data=form, files=uploads))

    def find_part_duplicates(self, name: str, tolerance_mm: float) -> list[DuplicateMatch]:
        path = f"parts/{self.find_part(name).part}/duplicates"
        body = self._send_request("GET", path, params={"tolerance_mm": tolerance_mm})
        return DuplicateList.model_validate_json(body).duplicates

    def browse_parts(self, options: FilterOptions, max_count: int) -> list[Part]:
        parameters = options.model_dump(include=set(FilterOptions.model_fields), exclude_none=True) | {"top": max_count}
        return PartList.model_validate_json(self._send_request("GET", "parts", params=parameters)).parts

    def count_facets(self) -> list[Facet]:
        return FacetList.model_validate_json(self._send_request("GET", "fields")).fields

    def classify_files(self, files: Sequence[QueryFile]) -> list[PartClass]:
        body = self._send_request("POST", "classify", files=_build_uploads(files))
        return ClassList.model_validate_json(body).classes

    def list_classes(self) -> list[PartClass]:
        return ClassList.model_validate_json(self._send_request("GET", "classes")).classes

    def find_part(self, name: str) -> Part:
        return PartList.model_validate_json(self._send_request("GET", "parts", params={"path": name})).parts[0]

    def list_part_faces(self, name: str) -> FaceList:
        return FaceList.model_validate_json(self._send_request("GET", f"parts/{self.find_part(name).part}/faces"))

    def read_thumbnail(self, name: str) -> bytes:
        return self._send_request("GET", f"parts/{self.find_part(name).part}/thumbnail")

    def describe_snapshot(self) -> SnapshotInfo:
        return SnapshotInfo.model_validate_json(self._send_request("GET", "snapshot"))

    def _send_request(self, method: str, path: str, **request_options: Any) -> bytes:
        try:
            response = self._http.request(method, path, **request_options)
        except httpx.LocalProtocolError:  # its message would contain the token
            raise InputError("the token contains characters that are invalid in a header; copy it again") from None
        except httpx.HTTPError as error:
            raise ServiceError(f"no partseek service answers at {self._url}: {error}") from error
        if response.is_success and response.headers.get("content-type", "").startswith(("application/json", "image/")):
            return response.content
        raise self._convert_error(response)

    def _convert_error(self, response: httpx.Response) -> PartseekError:
        if response.status_code == httpx.codes.UNAUTHORIZED:
            return ServiceError(f"{self._url} requires a valid token; set PARTSEEK_TOKEN to one in its access file")
        try:
            message = response.json()["error"]
        except ValueError, KeyError, TypeError:
            return ServiceError(f"{self._url} returned status {response.status_code} without a partseek response")
        return _ERROR_TYPE_BY_STATUS.get(response.status_code, ServiceError)(message)


def _build_uploads(files: Sequence[QueryFile]) -> list[tuple[str, tuple[str, bytes]]]:
    return [("files", (PurePath(name).name, data)) for name, data in files]
