"""Tokens from the emulator's Entra ID."""

import time
import urllib.parse
import urllib.request
from typing import Any, NamedTuple

from .errors import ArmletError
from .transport import send


class AccessToken(NamedTuple):
    token: str
    expires_on: int


class Credential:
    """A `TokenCredential` for the synchronous clients of Azure's SDK."""

    def __init__(self, opener: urllib.request.OpenerDirector, url: str, client_id: str, client_secret: str) -> None:
        self._opener = opener
        self._url = url
        self._form = {"grant_type": "client_credentials", "client_id": client_id, "client_secret": client_secret}

    # The SDK's protocol returns a class of azure-core's. This package does not depend on that, so only Any fits.
    def get_token(self, *scopes: str, **_options: Any) -> Any:
        if len(scopes) != 1:
            raise ArmletError(f"an application's token is for one scope, and not for {list(scopes)}")
        form = urllib.parse.urlencode({**self._form, "resource": scopes[0].removesuffix("/.default")})
        answer = send(self._opener, "POST", self._url, form.encode())
        if answer.status != 200:
            raise ArmletError(f"the sign-in got {answer.status}: {answer.body.decode(errors='replace')}")
        granted = answer.json()
        # By the wall, with which the SDK compares it.
        return AccessToken(granted["access_token"], int(time.time()) + int(granted["expires_in"]))
