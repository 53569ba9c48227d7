"""Tells a player who asked for it that a match is waiting for them."""

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from battles.background import task
from fleet.play.matches.models import Player


@task()
def mail_turn(player_id: int, revision: int) -> None:
    """Sends nothing if the match has moved on since that revision."""
    waiting = Player.objects.filter(pk=player_id, mail=True, match__revision=revision)
    if (player := waiting.first()) and player.user and player.user.email:
        match = player.match
        context = {"match": match, "url": settings.SITE_URL + match.get_absolute_url()}
        body = render_to_string("play/matches/your_turn.txt", context)
        send_mail(f"Your turn: {match}", body, None, [player.user.email])
