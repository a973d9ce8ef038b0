from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import inputs, limits, replies
from accounts.authentication import bearer_secret, caller
from accounts.replies import TokenJson, TokenWithSecretJson
from accounts.services import bots, tokens
from common.errors import Code
from common.http.paging import ListJson, list_json
from common.http.replies import Created, NoContent, Ok
from common.http.schema import operation

_ERRORS = [Code.NOT_FOUND, Code.RATE_LIMITED]


class Tokens(APIView):
    @operation("listTokens", "List your tokens, and your bots'")
    def get(self, request: Request) -> Ok[ListJson[TokenJson]]:
        managed, digest = tokens.managed_by(caller(request)), _callers_digest(request)
        return Ok(list_json(replies.token_json(token, digest) for token in managed))

    @operation(
        "createToken",
        "Create another token",
        _ERRORS,
        body=inputs.NewToken,
        example_bodies={"Named": {"name": "laptop"}},
        example_reply=replies.EXAMPLE_NEW_TOKEN,
    )
    def post(self, request: Request) -> Created[TokenWithSecretJson]:
        wanted, player = inputs.NewToken.read(request.data), caller(request)
        limits.ACCOUNT_CHANGES.spend(player.id)
        token, secret = tokens.issue(bots.self_or_bot(player, wanted["player"]), wanted["name"])
        return Created(replies.token_with_secret_json(token, secret))


class TokenDetail(APIView):
    @operation(
        "renameToken",
        "Name a token",
        _ERRORS,
        body=inputs.TokenName,
        example_bodies={"Named": {"name": "laptop"}},
    )
    def patch(self, request: Request, id: str) -> Ok[TokenJson]:
        limits.ACCOUNT_CHANGES.spend(caller(request).id)
        token = tokens.find(caller(request), id)
        tokens.rename(token, inputs.TokenName.read(request.data)["name"])
        return Ok(replies.token_json(token, _callers_digest(request)))

    @operation("revokeToken", "Revoke a token", [Code.NOT_FOUND])
    def delete(self, request: Request, id: str) -> NoContent:
        """Its sockets close. A bot with no owner is out of reach once its last token is gone."""
        tokens.find(caller(request), id).delete()
        return NoContent()


class Rotation(APIView):
    @operation("rotateToken", "Replace a token's secret", _ERRORS, takes_key=True)
    def post(self, request: Request, id: str) -> Ok[TokenWithSecretJson]:
        """The old secret stops at once, so send an Idempotency-Key in case this reply is lost."""
        limits.ACCOUNT_CHANGES.spend(caller(request).id)
        token = tokens.find(caller(request), id)
        secret = tokens.rotate(token)
        return Ok(replies.token_with_secret_json(token, secret))


def _callers_digest(request: Request) -> str | None:
    header = request.headers.get("Authorization")
    return tokens.digest(bearer_secret(header)) if header else None
