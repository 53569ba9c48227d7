"""Taking back an announcement, refits or an approval."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Note, Pin
from fleet.campaigns.organising import retractions
from fleet.campaigns.views.frame import find, run_by


@login_required
@require_POST
def retract(request: SignedInRequest, pk: str) -> HttpResponse:
    retractions.retract(user=request.user, announcement=(note := find(Note, request, pk)))
    return redirect("campaigns:news", note.campaign_id)


@login_required
@require_POST
def withdraw_refits(request: SignedInRequest, pk: str) -> HttpResponse:
    retractions.withdraw_refits(user=request.user, campaign=run_by(request, pk))
    messages.success(request, "The refits that had not been used are withdrawn.")
    return redirect("campaigns:organise", pk)


@login_required
@require_POST
def withdraw_approval(request: SignedInRequest, pk: str) -> HttpResponse:
    retractions.withdraw_approval(user=request.user, pin=(pin := find(Pin, request, pk)))
    return redirect("campaigns:review", pin.pk)
