"""Network cameras on loopback: MJPEG over HTTP, and H.264 over RTSP. Both ask for a password."""

import base64
import re
import socket
import socketserver
import struct
import threading
from contextlib import suppress
from itertools import count

import cv2
import numpy as np

PASSWORD, IN_AN_ADDRESS = "se/creto", "se%2Fcreto"
_FRAME_S = 0.02
# A red picture of 64x48, as its SPS, PPS and key frame.
_H264 = [
    bytes.fromhex("6742c00ad9047b011000000300100000030320f1226480"),
    bytes.fromhex("68cb83cb20"),
    bytes.fromhex("6588840af118a00024031c00043ae3800097c49c9c9d75d75d75d75e"),
]


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while request := "".join(iter(lambda: self.rfile.readline().decode().removeprefix("\r\n"), "")):
                self.answer(request, base64.b64encode(f"admin:{PASSWORD}".encode()).decode() in request)

    def frames(self):
        """Counts for as long as the camera is on, and gives nothing while it is frozen."""
        for number in count():
            if self.server.off.wait(_FRAME_S):
                raise ConnectionResetError
            if not self.server.frozen:
                yield number


class Mjpeg(_Handler):
    scheme, first_boundary = "http", b"--frame\r\n"

    def answer(self, request, admitted):
        if not admitted:
            self.wfile.write(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
            raise ConnectionResetError
        self.wfile.write(
            b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
            + self.first_boundary
        )
        whole = cv2.imencode(".jpg", np.full((48, 64, 3), (0, 0, 255), np.uint8))[1].tobytes()
        for number in self.frames():
            jpeg = whole[:40] if number % 20 == 19 else whole
            head = b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            self.wfile.write(head + jpeg + b"\r\n--frame\r\n")


class Esp32(Mjpeg):
    first_boundary = b""


class Rtsp(_Handler):
    scheme = "rtsp"

    def set_up(self, request):
        return "200 OK", "RTP/AVP/TCP;unicast;interleaved=0-1"

    def send(self, packet):
        self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)

    def answer(self, request, admitted):
        verb, sequence = request.split()[0], re.search(r"CSeq: (\d+)", request)[1]
        status, headers, body = "200 OK", "Session: 1\r\n", ""
        if not admitted:
            status, headers = "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"\r\n'
        elif verb == "DESCRIBE":
            body = "v=0\r\ns=table\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
        elif verb == "SETUP":
            status, transport = self.set_up(request)
            headers += f"Transport: {transport}\r\n"
        headers += f"CSeq: {sequence}\r\nContent-Length: {len(body)}\r\n"
        self.wfile.write(f"RTSP/1.0 {status}\r\n{headers}\r\n{body}".encode())
        packets = count()
        for number in self.frames() if admitted and verb == "PLAY" else ():
            for unit in _H264:
                kind = 96 | 128 * (unit is _H264[-1])  # the mark ends a frame
                self.send(struct.pack(">BBHII", 128, kind, next(packets), number * 3600, 1) + unit)


class RtspOverUdp(Rtsp):
    """Answers with UDP even when it is asked for TCP, as cheap cameras do."""

    def set_up(self, request):
        asked = re.search(r"client_port=(\d+)", request)
        self.port = int(asked[1]) if asked else 0
        return "200 OK", f"RTP/AVP;unicast;client_port={self.port}-{self.port + 1}"

    def send(self, packet):
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.sendto(packet, ("127.0.0.1", self.port))


class NetworkCamera(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def __init__(self, handler, port=0):
        super().__init__(("127.0.0.1", port), handler)
        self.port, self.frozen, self.off = self.server_address[1], False, threading.Event()
        threading.Thread(target=self.serve_forever, args=(_FRAME_S,), daemon=True).start()

    def address(self, password=IN_AN_ADDRESS):
        return (
            f"{self.RequestHandlerClass.scheme}://admin:{password}@127.0.0.1:{self.port}/video?pwd={password}"
        )

    def close(self):
        self.off.set()
        self.shutdown()
        self.server_close()
