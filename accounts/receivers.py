"""Sign-ins end wherever their rows change, so no view, command or cascade can forget to say so."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, Token
from accounts.services import devices
from accounts.sign_ins import announce_ending
from common import clock


@receiver(pre_save, sender=Player)
def note_password_change(instance: Player, update_fields: frozenset[str] | None, **_: Any) -> None:
    instance.before_new_password = None
    if not instance._state.adding and (update_fields is None or "password" in update_fields):
        stored = Player.objects.filter(pk=instance.pk)
        instance.before_new_password = stored.exclude(password=instance.password).first()


@receiver(post_save, sender=Player)
def end_sign_ins_on_password_change(instance: Player, **_: Any) -> None:
    """Whoever knew the old one may have made tokens. A guest's first password replaces none."""
    if before := instance.before_new_password:
        if before.is_registered:
            instance.tokens.all().delete()
        if instance.is_registered and not before.is_registered:
            devices.keep_signed_in(before, instance)
        else:
            instance.devices.all().delete()
        announce_ending(instance.pk)


@receiver(post_delete, sender=Player)
def end_sign_ins_on_player_delete(instance: Player, **_: Any) -> None:
    announce_ending(instance.pk)


@receiver(post_delete, sender=Token)
def end_sign_in_on_token_delete(instance: Token, **_: Any) -> None:
    announce_ending(instance.player_id)


@receiver(post_delete, sender=Session)
def end_sign_in_on_session_delete(instance: Session, **_: Any) -> None:
    if instance.expire_date > clock.now() and (
        player_id := instance.get_decoded().get(auth.SESSION_KEY)
    ):
        announce_ending(player_id)


@receiver(auth.user_logged_in)
def list_device(request: HttpRequest, user: Player, **_: Any) -> None:
    if request.session.session_key is None:  # Django has just ended another player's session
        request.session.save()
    devices.note_use(request, user)


@receiver(auth.user_logged_in)
def keep_csrf_secret(request: HttpRequest, **_: Any) -> None:
    """Django rotates the CSRF secret at sign-in, which would break every form that is open.

    Scripts and cached pages read this cookie by name, so all installs on a host share it. It
    belongs to the browser and names no player; the Origin check keeps those sites apart.
    """
    if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        request.META["CSRF_COOKIE"] = secret
