from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refuse(
    request: HttpRequest, status: int, reason: str, retry_after: int | None = None
) -> HttpResponse:
    """Say no in the form that the caller reads. Touches neither the session nor the database."""
    headers = {"Cache-Control": "no-store"}
    if retry_after:
        headers["Retry-After"] = str(retry_after)
    if request.path_info.startswith("/api/"):
        body = {"detail": reason, "problems": [reason]}
        return JsonResponse(body, status=status, headers=headers)
    if "HX-Request" in request.headers:
        return HttpResponse(reason, "text/plain; charset=utf-8", status=status, headers=headers)
    page = render_to_string(f"{status}.html", {"problems": [reason]})
    return HttpResponse(page, status=status, headers=headers)
