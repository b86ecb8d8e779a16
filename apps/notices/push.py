"""Web Push: delivered as RFC 8030 says, encrypted by RFC 8291, and signed by RFC 8292."""

import json
import logging
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime, timedelta

from cryptography.hazmat.primitives import serialization as formats
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.text import Truncator

from apps.engine.text import tidy_line
from apps.notices.models import Push, PushKey
from apps.notices.outbox import LASTING, put_off, take_next
from apps.notices.requesting import Reply, post, seconds_in
from apps.notices.sending import alert_staff

logger = logging.getLogger(__name__)

KEPT_BY_THE_SERVICE = timedelta(days=3)  # for a device that is switched off
SIGNED_FOR = timedelta(hours=12)  # RFC 8292 allows 24, which leaves no room for a wrong clock
LONGEST_TEXT = 500  # at four bytes a character, still within the 4,096 that every service takes
GONE = (404, 410)


def _key() -> ec.EllipticCurvePrivateKey:
    def fresh() -> str:
        made = ec.generate_private_key(ec.SECP256R1())
        plain = formats.PrivateFormat.PKCS8, formats.NoEncryption()
        return made.private_bytes(formats.Encoding.PEM, *plain).decode()

    stored, _ = PushKey.objects.get_or_create(pk=1, defaults={"pem": fresh})
    key = formats.load_pem_private_key(stored.pem.encode(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_key() -> str:
    point = formats.Encoding.X962, formats.PublicFormat.UncompressedPoint
    return urlsafe_b64encode(_key().public_key().public_bytes(*point)).rstrip(b"=").decode()


def encrypted(message: bytes, *, p256dh: str, auth: str) -> bytes:
    """Raises ValueError if those are not a browser's keys."""
    import http_ece  # on first use, to keep an idle site small

    point, secret = (urlsafe_b64decode(f"{each}==") for each in (p256dh, auth))
    if len(secret) != 16:
        raise ValueError("The secret is not 16 bytes.")
    once = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(message, private_key=once, dh=point, auth_secret=secret))


def deliver_next(*, now: datetime) -> bool:
    """Send the oldest push that is due. Returns whether there was one."""
    # One at a time to each service, so that one that hangs holds only one thread.
    busy = Push.objects.filter(in_hand=True, due_at__gt=now, service=OuterRef("service"))
    push = take_next(Push.objects.exclude(Exists(busy)), now)
    if push is None:
        return False
    sent = Push.objects.filter(pk=push.pk)
    if not (found := sent.select_related("device__user", "notice__game").first()):
        return True
    notice, user = found.notice, found.device.user
    if notice.read or notice.stale or not user.is_active:
        sent.delete()
    elif until := user.quiet_ends(now):
        sent.update(due_at=until, in_hand=False)
    else:
        _act_on(_send(found, now), found, now)
    return True


def _send(push: Push, now: datetime) -> Reply:
    import jwt  # on first use, to keep an idle site small

    notice, device = push.notice, push.device
    message = {
        "title": notice.game.title if notice.game else "Turnhall",
        "body": Truncator(notice.text).chars(LONGEST_TEXT),
        "link": reverse("open_notice", args=[notice.pk]),
    }
    secure = settings.SITE_URL.startswith("https:")
    contact = settings.SITE_URL if secure else f"mailto:turnhall@{settings.MESSAGE_ID_HOST}"
    claims = {"aud": push.service, "exp": now + SIGNED_FOR, "sub": contact}
    headers = {
        "Authorization": f"vapid t={jwt.encode(claims, _key(), 'ES256')}, k={public_key()}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": f"{KEPT_BY_THE_SERVICE.total_seconds():.0f}",
        "Urgency": "high" if push.urgent else "normal",
    }
    plain = json.dumps(message, ensure_ascii=False).encode()
    return post(device.endpoint, encrypted(plain, p256dh=device.p256dh, auth=device.auth), headers)


def _act_on(reply: Reply, push: Push, now: datetime) -> None:
    words = tidy_line(reply.body[:200].decode(errors="replace"))
    said = f"{push.service}: {reply.status or ''} {words}"
    if reply.status in GONE:
        push.device.delete()
    elif 200 <= reply.status < 300:
        push.delete()
    elif 300 <= reply.status < 500 and reply.status not in (408, 429):
        logger.warning("%s is given up: %s", push, said)
        alert_staff("A push was refused, and dropped.", said, now=now)
        push.delete()
    else:
        alike = {"device": push.device} if reply.status else {"service": push.service}
        wait = seconds_in(reply.headers["Retry-After"])
        put_off(push, said, now, wait=wait, others=Push.objects.filter(**alike))
        if now - push.made_at > LASTING:
            alert_staff("Some pushes are not getting through.", said, now=now)
