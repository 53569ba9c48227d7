from typing import Any

from allauth.account.forms import ChangePasswordForm, LoginForm, SignupForm
from django import forms
from django.conf import settings

from fleet.accounts.models import User
from fleet.accounts.services import user_named

PASSWORD_HELP = "Eight characters or more, and not a common one."
EMAIL_HELP = "Only used to reset your password. No one else sees it."


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs["autocapitalize"] = "none"
        self.fields["password"].help_text = ""
        self.fields["remember"].label = "Keep me signed in"
        self.fields["remember"].initial = True

    def clean_login(self) -> str:
        login: str = super().clean_login()
        return user.username if (user := user_named(login)) else login


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Other players see this. No spaces."
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["email"].help_text = EMAIL_HELP
        if not settings.SENDS_MAIL:
            del self.fields["email"]


class PasswordForm(ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        for field in self.fields.values():
            field.label = field.label.capitalize()


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=60)


class ConfirmedForm(forms.Form):
    """Asks for the password, so that no one at an unattended screen can make the change."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label="Email address", required=False, max_length=254, help_text=EMAIL_HELP
    )
    field_order = ["email", "password"]
