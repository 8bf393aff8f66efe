"""Makes signed tokens, good and bad, with the standard library alone."""
import base64
import hmac
import json
import time
from typing import Any

KEY = "5b0e6c1f8a7d49e3b2c4f6a8d0e1f3a5"
HS256 = {"alg": "HS256", "typ": "JWT"}
ACTIONS = ["query", "read", "edit", "manage"]


def base64url(value: Any) -> str:
    """Bytes go as they are, and anything else as JSON."""
    data = value if isinstance(value, bytes) else json.dumps(value, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def with_signature(text: str, key: str = KEY, digest: str = "sha256") -> str:
    return f"{text}.{base64url(hmac.digest(key.encode(), text.encode(), digest))}"


def sign(payload: Any, header: Any = HS256, key: str = KEY, digest: str = "sha256") -> str:
    return with_signature(f"{base64url(header)}.{base64url(payload)}", key, digest)


def claims(**changes: Any) -> dict[str, Any]:
    """Everything, for an hour, but for the changes."""
    return {"exp": int(time.time()) + 3600, "maps": ["*"], "may": ACTIONS, **changes}


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def signed(**changes: Any) -> dict[str, str]:
    """The header that carries a token with those claims."""
    return bearer(sign(claims(**changes)))
