"""Reading the environment variables that put Tourney behind a TLS proxy."""

import re
from ipaddress import ip_address

from tourney.errors import TourneyError


def public_host(given: str) -> tuple[str, str]:
    """The host's name, and its origin as a browser writes it."""
    host = given.strip().lower().removeprefix("https://").removesuffix("/").removesuffix(":443")
    if not (match := re.fullmatch(r"([a-z0-9][a-z0-9.-]*)(:[0-9]{1,5})?", host)):
        raise TourneyError(f"TOURNEY_HOST should be one name, such as results.example.org, not “{given}”.")
    return match[1], f"https://{host}"


def proxy_address(given: str) -> str:
    try:
        return str(ip_address(given.strip()))
    except ValueError:
        raise TourneyError(f"TOURNEY_PROXY should be the proxy’s IP address, not “{given}”.") from None
