"""The device's own certificate. Browsers give the camera and the wake lock only to an HTTPS page.

It is kept from start to start, since a browser remembers which certificate its user accepted.
"""

import logging
import os
import socket
import ssl
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_logger = logging.getLogger(__name__)
FILE_NAME = "certificate.pem"
_LASTS = timedelta(days=800)  # Apple's limit is 825


def _made(now: datetime) -> bytes:
    """A new key and its self-signed certificate, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "cacho")])
    hosts = ["localhost", f"{socket.gethostname().partition('.')[0]}.local"]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LASTS)
        .add_extension(x509.SubjectAlternativeName(map(x509.DNSName, filter(str.isascii, hosts))), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, password="")  # else an encrypted key would prompt on the terminal
    return context


def _stored(path: Path, pem: bytes) -> Path:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(pem)
    return path


def context_for(folder: Path, now: datetime | None = None) -> ssl.SSLContext:
    """A TLS context with the certificate in `folder`. A missing, damaged or expired one is made again."""
    path, now = folder / FILE_NAME, now or datetime.now(UTC)
    with suppress(OSError, ValueError):
        if now < x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc:
            return _loaded(path)
    try:
        return _loaded(_stored(path, _made(now)))
    except OSError:
        _logger.warning("the certificate cannot be kept, so this run has one of its own", exc_info=True)
    with tempfile.TemporaryDirectory() as scratch:
        return _loaded(_stored(Path(scratch) / FILE_NAME, _made(now)))
