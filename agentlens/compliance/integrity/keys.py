"""Ed25519 keys: the team's, or one made on first use beside the store."""

import base64
import os
import re
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from agentlens.errors import UsageError
from agentlens.store.database import side_file

PASSWORD_VARIABLE = "AGENTLENS_KEY_PASSWORD"
_UNREADABLE = (ValueError, TypeError, UnsupportedAlgorithm)


def signing_key(db: Path, key_file: Path | None) -> Ed25519PrivateKey:
    """Call while holding `sole_writer`, so that two first uses cannot make two keys."""
    path = key_file or side_file(db, ".key")
    if not path.exists():
        return _make_key(path, side_file(db, ".pub"))
    text = _text(path)
    load = serialization.load_ssh_private_key if b"OPENSSH" in text else serialization.load_pem_private_key
    password = os.environ.get(PASSWORD_VARIABLE, "").encode()
    for attempt in dict.fromkeys([None, password or None]):
        try:
            key = load(text, attempt)
        except _UNREADABLE:
            continue
        if isinstance(key, Ed25519PrivateKey):
            return key
    raise UsageError(
        f"{path} is not an Ed25519 private key that can be opened. Make one with `openssl genpkey -algorithm ed25519`, "
        f"or put its password in ${PASSWORD_VARIABLE}."
    )


def read_public_key(path: Path) -> Ed25519PublicKey:
    text = _text(path)
    load = serialization.load_ssh_public_key if text.startswith(b"ssh-") else serialization.load_pem_public_key
    try:
        key = load(text)
    except _UNREADABLE:
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise UsageError(
            f"{path} is not an Ed25519 public key. `openssl pkey -in KEY -pubout` derives one from the private key."
        )
    return key


def public_pem(key: Ed25519PublicKey) -> bytes:
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def key_id(key: Ed25519PublicKey) -> str:
    """What `openssl pkey -pubin -outform DER | sha256sum` prints."""
    return sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).hexdigest()


def as_text(key: Ed25519PublicKey) -> str:
    return base64.b64encode(key.public_bytes_raw()).decode()


def from_text(text: str) -> Ed25519PublicKey:
    return Ed25519PublicKey.from_public_bytes(base64.b64decode(text))


def _make_key(private: Path, public: Path) -> Ed25519PrivateKey:
    key = Ed25519PrivateKey.generate()
    public.write_bytes(public_pem(key.public_key()))
    partial = private.with_name(private.name + ".new")
    with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption()))
    partial.replace(private)
    return key


def _text(path: Path) -> bytes:
    """Undo the byte order marks, wide encodings and indentation that mail clients and editors add to keys."""
    plain = re.sub(rb"[^\n -~]", b"", path.read_bytes().replace(b"\r", b"\n"))
    return b"\n".join(line.strip() for line in plain.split(b"\n") if line.strip()) + b"\n"
