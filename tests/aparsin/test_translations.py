import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import allauth
import django
import polib
import pytest
from django import forms
from django.conf import settings
from django.test import Client
from django.utils import translation

from aparsin.errors import Refusal
from aparsin.web.forms import DecimalInput
from aparsin.web.tags import clock, day
from corpus.community.projects import clean_labels
from corpus.orthographies.starting_points import general_guidelines
from corpus.tags import markdown
from tests import PASSWORD, needs

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]
LIBRARY_MESSAGES = "aparsin/web/library_messages.py"
# What a translation must carry over as it is: placeholders, tags, scripts' counts, options.
FIXED_PARTS = re.compile(r"%(?:\(\w+\))?[sd]|\{\w*\}|<[^>]+>|#|--[a-z-]+")
REGENERATE = "run `make messages`; docs/languages.md has the steps"


def path_of(language, suffix="po"):
    return settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / f"django.{suffix}"


def entries(language):
    return [entry for entry in polib.pofile(path_of(language)) if not entry.obsolete]


def key(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """The messages that the source has now."""
    needs.gettext()
    copy = tmp_path_factory.mktemp("source")
    for folder in ("aparsin", "corpus", "annotation", "templates"):
        left_out = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(needs.ROOT / folder, copy / folder, ignore=left_out)
    (copy / "locale").mkdir()
    # Without our settings, or it would write to the real catalogue.
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "fa"]
    subprocess.run(command, cwd=copy, env=environment, check=True, capture_output=True)
    return polib.pofile(copy / "locale/fa/LC_MESSAGES/django.po")


@pytest.mark.parametrize("language", TRANSLATED)
class TestCatalogue:
    def test_it_has_the_messages_of_the_source(self, language, extracted):
        assert set(map(key, entries(language))) == set(map(key, extracted)), REGENERATE

    def test_nothing_is_untranslated_or_fuzzy(self, language):
        assert [entry.msgid for entry in entries(language) if not entry.translated()] == []

    def test_placeholders_and_tags_are_kept(self, language):
        assert [
            (entry.msgid, wording)
            for entry in entries(language)
            for wording in wordings(entry)
            if sorted(FIXED_PARTS.findall(wording)) != sorted(FIXED_PARTS.findall(entry.msgid))
        ] == []

    def test_the_compiled_file_says_the_same(self, language):
        compiled = {key(e): wordings(e) for e in polib.mofile(path_of(language, "mo"))}
        assert compiled == {key(e): wordings(e) for e in entries(language)}, REGENERATE


def is_from_a_library(entry):
    return LIBRARY_MESSAGES in dict(entry.occurrences)


def test_no_message_of_ours_formats_a_figure_itself(extracted):
    ours = [entry.msgid for entry in extracted if not is_from_a_library(entry)]
    faulty = [message for message in ours if re.search(r"%(\(\w+\))?[\d.]*[df]", message)]
    assert faulty == [], "%d gives Latin digits: use %s with `number` or `digits`"


def test_the_libraries_still_have_the_messages_that_we_reword(extracted):
    theirs = {
        key(entry)
        for library in (django, allauth)
        for path in Path(library.__file__).parent.glob("**/locale/en/LC_MESSAGES/django.po")
        for entry in polib.pofile(path)
    }
    reworded = {key(entry) for entry in extracted if is_from_a_library(entry)}
    assert reworded
    assert reworded - theirs == set()


def test_the_persian_is_typed_as_persian():
    slips = re.compile(
        r"[يكة٠-٩]"  # Arabic letters and digits
        r"|·"  # it looks like the Persian zero
        r"|[آ-ی][,;?]"
        r"|\s\u200c|\u200c\s|\u200c\u200c"
        r"|(?<![\w\u200c])ن?می [آ-ی]|[آ-ی] های?\b"  # a space for a half-space
    )
    assert [w for entry in entries("fa") for w in wordings(entry) if slips.search(w)] == []


@pytest.mark.parametrize(
    ("date", "english", "persian"),
    [
        ((2025, 3, 20), "20 March 2025", "۳۰ اسفند ۱۴۰۳"),  # a leap day
        ((2025, 3, 21), "21 March 2025", "۱ فروردین ۱۴۰۴"),
    ],
)
def test_persian_dates_are_solar_hijri(date, english, persian):
    moment = datetime(*date, 9, 5, tzinfo=UTC)
    assert day(moment) == english
    with translation.override("fa"):
        assert (day(moment), clock(moment)) == (persian, "۰۹:۰۵:۰۰")


class Figures(forms.Form):
    count = forms.IntegerField(initial=14, max_value=365, required=False)
    place = forms.FloatField(widget=DecimalInput, required=False)
    code = forms.ChoiceField(choices=[("a", "a")], required=False)


@pytest.mark.parametrize("typed", ["35", "۳۵", "٣٥"])
def test_numbers_may_be_typed_in_any_digits(typed):
    form = Figures({"count": typed, "place": f"-{typed}٫۵"})
    assert form.is_valid()
    assert (form.cleaned_data["count"], form.cleaned_data["place"]) == (35, -35.5)


def test_persian_forms_show_persian_digits_and_leave_what_was_typed():
    with translation.override("fa"):
        empty, refused = str(Figures()), str(Figures({"count": "400", "code": "v1"}))
    assert 'value="۱۴"' in empty
    assert 'type="number"' not in empty
    assert "از ۳۶۵ بیشتر" in refused
    assert "v1" in refused


def test_a_refusal_has_persian_digits():
    with translation.override("fa"), pytest.raises(Refusal) as refusal:
        clean_labels(["one"])
    assert not re.search("[0-9]", str(refusal.value))


def test_shipped_guidelines_follow_the_reader_until_they_are_edited():
    as_posted = general_guidelines("sentiment").strip().replace("\n", "\r\n")
    assert "Label the feeling" in markdown(as_posted)
    with translation.override("fa"):
        assert markdown(as_posted) == markdown(general_guidelines("sentiment"))
        assert "Label the feeling" not in markdown(as_posted)
        assert "Label the feeling" in markdown(as_posted + " Ask if unsure.")


@pytest.fixture
def persian(db):
    client = Client(raise_request_exception=False)
    client.cookies["django_language"] = "fa"
    return client


def test_changing_a_password_is_explained_in_persian(persian, volunteer):
    persian.force_login(volunteer.user)
    typed = {"oldpassword": PASSWORD, "password1": "abc", "password2": "abd"}
    page = persian.post("/accounts/password/change/", typed).text
    assert "کوتاه است. باید دست‌کم ۸ حرف" in page
    assert "گذرواژه" not in page


def test_the_api_refuses_in_persian(persian):
    assert not re.search("[a-z]", persian.get("/api/v1/campaigns/").json()["detail"])


def switch_to_english(client, reply):
    """Send the page's language form, as a browser would with no valid token."""
    assert '<html lang="fa" dir="rtl">' in reply.text
    assert 'value="en" lang="en">English<' in reply.text
    [address] = re.findall(
        r'<input type="hidden" name="next" value="([^"]*)">\s*<button', reply.text
    )
    client.handler.enforce_csrf_checks = True
    referrer = {"Referer": f"http://testserver{reply.request['PATH_INFO']}"}
    fields = {"language": "en", "next": address}
    switched = client.post("/language/", fields, headers=referrer, follow=True)
    assert '<html lang="en" dir="ltr">' in switched.text
    return switched


@pytest.mark.parametrize(
    ("address", "status"),
    [("/?a=%00", 400), ("/projects/study/settings/", 403), ("/nowhere/", 404), ("/", 200)],
)
def test_error_pages_switch_language(persian, volunteer, address, status):
    persian.force_login(volunteer.user)
    reply = persian.get(address)
    assert reply.status_code == status
    assert switch_to_english(persian, reply).status_code == status


def test_the_server_error_page_switches_language(persian, monkeypatch):
    monkeypatch.setattr("aparsin.accounts.views.RecoveryForm", None)
    reply = persian.get("/accounts/recover/")
    assert reply.status_code == 500
    monkeypatch.undo()
    assert "Set a new password" in switch_to_english(persian, reply).text


def test_switching_after_a_refused_form_returns_to_that_form(persian, volunteer):
    persian.force_login(volunteer.user)
    persian.handler.enforce_csrf_checks = True
    referrer = {"Referer": "http://testserver/accounts/me/"}
    reply = persian.post("/accounts/recovery-code/", headers=referrer)
    assert reply.status_code == 403
    assert "Get a new code" in switch_to_english(persian, reply).text


@pytest.mark.parametrize("address", ["/accounts/recovery-code/", "/accounts/me/"])
def test_switching_leaves_a_secret_on_screen(persian, volunteer, address):
    persian.force_login(volunteer.user)
    reply = persian.post(address, {"password": PASSWORD})
    assert 'class="secret"' in reply.text
    assert 'action="/language/" target="_blank"' in reply.text
    assert switch_to_english(persian, reply).status_code == 200
