"""Microsoft Entra ID: its two token versions, and the Microsoft Graph lookup of groups that exceed a token."""

import re
from collections.abc import Mapping
from typing import Any

from authlib.integrations.starlette_client import StarletteOAuth2App

from partseek_core.utils.errors import ServiceError
from partseek_query.service.policy import OidcSettings

# An application gets version 1 access tokens by default, even if it signs users in at the version 2 endpoint.
ISSUER_FORMATS = ("https://sts.windows.net/{tenant_id}/", "https://login.microsoftonline.com/{tenant_id}/v2.0")

_GLOBAL_GRAPH_URL = "https://graph.microsoft.com"
_MAX_PAGE_COUNT = 200  # A page holds 100 memberships.
_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def list_tenant_issuers(issuer: str) -> list[str]:
    """Return the version 1 and 2 issuers of the tenant of `issuer`, or an empty list for another provider."""
    if match := _GUID.search(issuer):
        issuers = [issuer_format.format(tenant_id=match[0]) for issuer_format in ISSUER_FORMATS]
        if issuer in issuers:
            return issuers
    return []


def has_group_overage(claims: Mapping[str, Any], groups_claim: str) -> bool:
    """Return whether `claims` state that `groups_claim` was omitted, as happens above 200 groups."""
    claim_names = claims.get("_claim_names")
    if isinstance(claim_names, dict) and groups_claim in claim_names:
        return True
    return groups_claim == "groups" and claims.get("hasgroups") in (True, "true")


def get_graph_url(settings: OidcSettings) -> str:
    """Return the base URL of Microsoft Graph.

    The URL in a token's `_claim_sources` is never used, and another provider's tokens never go to Microsoft.
    """
    if settings.graph_url:
        return settings.graph_url.rstrip("/")
    if list_tenant_issuers(settings.issuer):
        return _GLOBAL_GRAPH_URL
    raise ServiceError(
        f"the token omits its {settings.groups_claim!r} claim, and {settings.issuer} is not a global Entra ID "
        "issuer; for a national cloud, set graph_url in the [oidc] section of the access file"
    )


async def fetch_group_ids(
    client: StarletteOAuth2App, access_token: Mapping[str, Any], graph_url: str, user_path: str
) -> list[str]:
    """Return the object IDs of a user's direct and nested groups.

    `access_token` is a token response for `graph_url`. `user_path` is `me` or `users/OBJECT_ID`.
    """
    group_ids = []
    page_url = f"{graph_url}/v1.0/{user_path}/transitiveMemberOf"
    for _ in range(_MAX_PAGE_COUNT):
        response = await client.get(page_url, token=access_token)
        if response.status_code != 200:
            raise ServiceError(
                f"cannot fetch the user's groups: Microsoft Graph responded with status {response.status_code}; "
                "the application needs the delegated permission User.Read for sign-in, and the application "
                "permission User.Read.All for bearer tokens"
            )
        page = response.json()
        # The list also holds directory roles and administrative units.
        group_ids += [entry["id"] for entry in page["value"] if entry["@odata.type"] == "#microsoft.graph.group"]
        page_url = page.get("@odata.nextLink")
        if not page_url:
            return group_ids
        if not page_url.startswith(f"{graph_url}/"):
            raise ServiceError(f"cannot fetch the user's groups: the link to the next page leaves {graph_url}")
    raise ServiceError(f"cannot fetch the user's groups: Microsoft Graph returned over {_MAX_PAGE_COUNT} pages")
