"""A TCP proxy that reports each S3 request between its execution and its response, so that a fault can follow it."""

import re
import socket
import threading
from contextlib import suppress
from urllib.parse import unquote

_REQUEST_LINE = re.compile(rb"((?:GET|HEAD|PUT|POST|DELETE) /\S*) HTTP/1\.1\r\n")
_FINAL_STATUS_LINE = re.compile(rb"HTTP/1\.1 [2-5]")
_BUFFER_BYTES = 2**16


def start_s3_proxy(listener, server_port, on_response):
    """Forward the connections of `listener` to `server_port` on loopback.

    `on_response(client_address, "METHOD /TARGET")` is called before the client receives any of the response.
    """

    def accept_connections():
        while True:
            client, (client_address, _) = listener.accept()
            _start_thread(_forward_connection, client, client_address, server_port, on_response)

    _start_thread(accept_connections)


def _forward_connection(client, client_address, server_port, on_response):
    pending_requests = []

    def record_request(data):
        if match := _REQUEST_LINE.match(data):
            pending_requests.append(unquote(match[1]))

    def report_response(data):
        if pending_requests and _FINAL_STATUS_LINE.match(data):
            on_response(client_address, pending_requests.pop())

    with client, suppress(OSError), socket.create_connection(("127.0.0.1", server_port)) as server:
        _start_thread(_copy_stream, client, server, record_request)
        _copy_stream(server, client, report_response)


def _copy_stream(source, target, inspect_data):
    with suppress(OSError):
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(_BUFFER_BYTES):
            inspect_data(data)
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _start_thread(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()
