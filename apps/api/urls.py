from django.urls import path

from apps.api import describing, moving, reference, tokens
from apps.api.calls import endpoint

urlpatterns = [
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/tokens/new/", tokens.new_token, name="new_token"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("api/", reference.reference, name="api"),
    path("api/openapi.json", describing.openapi, name="openapi"),
    *(path(f"api/{route}", endpoint("GET", read)) for route, read in describing.READS.items()),
    path(f"api/{describing.MOVE}", endpoint("POST", moving.move)),
    path("api/<path:rest>", describing.nothing_here),
]
