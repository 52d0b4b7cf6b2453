import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from corpus.catalogue import get_variety
from corpus.models import Orthography
from corpus.orthographies.choosing import ensure_orthographies
from corpus.orthographies.notation import from_notation, to_notation
from corpus.orthographies.starting_points import starting_points
from tests.factories import browser_of, make_member, make_project, make_text


@pytest.fixture
def lead(project):
    return make_member(project, "lead", role="lead", varieties=["glk"])


@pytest.fixture
def gilaki(project):
    return ensure_orthographies(project, get_variety("glk-western"))[0]


def url(name, orthography, *more):
    return reverse(name, args=[orthography.project.slug, orthography.id, *more])


class Editor:
    """The editor, open in one person's browser."""

    def __init__(self, member, orthography):
        self.client, self.orthography = browser_of(member), orthography
        self._read(self.client.get(url("edit-orthography", orthography)))

    def _read(self, response):
        if response.context and "form" in response.context:
            form = response.context["form"]
            self.typed = {name: form[name].value() or "" for name in form.fields}
            self.rules = [(r["from"], r["to"], r["why"]) for r in self.typed.pop("replacements")]
        return response

    def press(self, action, rules=None, page="edit-orthography", **typed):
        rules = self.rules if rules is None else rules
        for column, part in enumerate(("from", "to", "why")):
            typed[f"rule_{part}"] = [*(rule[column] for rule in rules), "", ""]
        data = self.typed | typed | {"action": action}
        data["guidelines"] = data["guidelines"].replace("\n", "\r\n")
        response = self.client.post(url(page, self.orthography), data)
        self.orthography.refresh_from_db()
        return self._read(response)


def test_letters_are_stored_as_typed_and_invisible_ones_shown_by_name(lead, gilaki):
    rules = [("می ", "می\u200c", "Half-space"), ("[zwsp]", "", ""), (" ", "[U+00A0]", "")]
    glossary = "water = اؤ\r\n\r\nhouse\tخؤنه\tx = y\r\n"
    typed = {"alphabet": "ي، ی ك َ", "keys": "\u200c [NBSP] ۊ", "glossary": glossary}
    assert Editor(lead, gilaki).press("save", rules, note="Agreed", **typed).status_code == 302

    sides = [(rule["from"], rule["to"]) for rule in gilaki.replacements]
    assert sides == [("می ", "می\u200c"), ("\u200b", ""), (" ", "\u00a0")]
    assert (gilaki.alphabet, gilaki.keys) == ("يیكَ", ["\u200c", "\u00a0", "ۊ"])
    assert gilaki.glossary[1] == {"term": "house", "translation": "خؤنه", "note": "x = y"}
    version = gilaki.versions.get(version=2)
    assert (version.by, version.note, version.keys) == (lead.user, "Agreed", gilaki.keys)

    again = Editor(lead, gilaki)
    assert again.rules[0] == ("می[SPACE]", "می[ZWNJ]", "Half-space")
    again.press("save", note="No change")
    assert gilaki.version == 2
    again.press("save", rule_removed=["2"])
    assert [rule["from"] for rule in gilaki.replacements] == ["می ", " "]


@given(st.lists(st.characters() | st.sampled_from(["[ZWNJ]", "[", "U+005B]", "space]"])))
def test_any_letters_survive_the_notation(pieces):
    assert from_notation(to_notation("".join(pieces))) == "".join(pieces)


@pytest.mark.parametrize("start", ["fitting", "empty", *starting_points()])
def test_a_new_one_saved_untouched_stays_at_its_first_version(lead, start):
    data = {"variety": "glk-eastern", "start": start}
    browser_of(lead).post(reverse("new-orthography", args=["study"]), data)
    made = Orthography.objects.get()
    assert Editor(lead, made).press("save").status_code == 302
    assert [(v.version, v.by) for v in made.versions.all()] == [(1, lead.user)]


def test_a_copy_needs_a_name_of_its_own(lead, gilaki):
    client, address = browser_of(lead), reverse("new-orthography", args=["study"])
    data = {"variety": "glk-western", "start": f"copy-{gilaki.id}"}
    assert "Choose another name" in client.post(address, data).text
    client.post(address, data | {"name": "Second"})
    second = Orthography.objects.get(name="Second")
    assert second.keys == gilaki.keys
    assert "Choose another name" in Editor(lead, second).press("save", name=gilaki.name).text


def test_members_read_and_only_its_leads_edit(project, gilaki, coordinator, volunteer):
    other_lead = make_member(project, role="lead", varieties=["glk-eastern"])
    stranger = make_member(make_project("other"), role="coordinator")
    expected = [(coordinator, 200, 200), (volunteer, 200, 403), (other_lead, 200, 403)]
    for member, reading, editing in [*expected, (stranger, 404, 404)]:
        client = browser_of(member)
        assert client.get(reverse("orthographies", args=["study"])).status_code == reading
        assert client.get(url("orthography", gilaki)).status_code == reading
        assert client.post(url("edit-orthography", gilaki), {"name": "x"}).status_code == editing
        assert client.post(url("preview-orthography", gilaki)).status_code == editing
    data = {"variety": "glk", "start": "empty"}
    response = browser_of(other_lead).post(reverse("new-orthography", args=["study"]), data)
    assert "variety" in response.context["form"].errors


def test_an_old_version_can_be_read(lead, gilaki, volunteer):
    Editor(lead, gilaki).press("save", guidelines="New <script>")
    client = browser_of(volunteer)
    current = client.get(url("orthography", gilaki)).text
    assert "New &lt;script&gt;" in current and "<bdi>lead</bdi>" not in current
    assert "<bdi>lead</bdi>" in browser_of(lead).get(url("orthography", gilaki)).text
    old = client.get(url("orthography-version", gilaki, 1)).text
    assert "earlier version" in old and "Every letter of the script is allowed, " in old
    assert client.get(url("orthography-version", gilaki, 3)).status_code == 404


def test_two_editors_lose_nothing(lead, coordinator, gilaki):
    first, second = Editor(coordinator, gilaki), Editor(lead, gilaki)
    first.press("save", name="Vrg", keys="ۋ", guidelines="Theirs")

    page = second.press("save", [("ك", "ک", "")], guidelines="Mine", note="My note").text
    assert "Not saved yet" in page and "coordinator" in page and ">Theirs</p>" in page
    assert (gilaki.version, gilaki.guidelines) == (2, "Theirs")

    second.press("save")
    assert (gilaki.name, gilaki.keys, gilaki.guidelines) == ("Vrg", ["ۋ"], "Mine")
    assert gilaki.replacements == [{"from": "ك", "to": "ک", "why": ""}]
    assert gilaki.versions.get(version=3).note == "My note"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"rules": [("", "ک", "")]}, "Rule 1 does not say what to look for"),
        ({"rules": [("ک", "ک", "")]}, "Rule 1 would change nothing"),
        ({"rules": [("a", "b", ""), ("a", "c", "")]}, "Rule 2 looks for the same"),
        ({"rules": [("[U+0000]", "", "")]}, "U+0000, which cannot be stored"),
        ({"rules": [("a" * 41, "", "")]}, "limit is 40"),
        ({"rules": [(str(n), "", "") for n in range(101)]}, "Rules: 101. The limit is 100"),
        ({"alphabet": "[U+D800]"}, "U+D800, which cannot be stored"),
        ({"keys": "abcde"}, "too long for a key"),
        ({"glossary": "a = b\n\nwater"}, "Line 3 (“water”) needs a term"),
        ({"glossary": "a = b\n" * 2001}, "Terms: 2,001"),
        ({"guidelines": "a" * 20_001}, "The limit is 20,000"),
    ],
)
def test_bad_input_is_named_and_kept(lead, gilaki, typed, message):
    editor = Editor(lead, gilaki)
    assert message in editor.press("save", note="Kept", **typed).text
    assert gilaki.version == 1
    assert editor.typed["note"] == "Kept" and editor.rules == typed.get("rules", [])


def test_the_preview_counts_texts_for_each_rule_and_saves_nothing(project, lead, gilaki):
    other = Orthography.objects.create(project=project, variety_id="glk-western", name="Other")
    for body in ("كم كم", "كي", "کم"):
        make_text(project, body, "glk-western")
    make_text(project, "كم", "glk-western", orthography=other)
    make_text(project, "كم", "glk-western", standing="rejected")
    make_text(project, "كم", "def")

    editor, rules = Editor(lead, gilaki), [("ك", "ک", ""), ("[SPACE]", "", ""), ("ژ", "", "")]
    for page in ("preview-orthography", "edit-orthography"):
        response = editor.press("try", rules, page=page, alphabet="ك ک م")
        trial = response.context["trial"]
        assert (trial.texts, trial.alphabet.texts) == (3, 1)
        assert [effect.texts for _rule, effect in trial.rules] == [2, 1, 0]
        assert "<mark>ك</mark>ي" in response.text
    assert gilaki.version == 1


def test_an_alphabet_is_proposed_from_accepted_texts_or_says_otherwise(project, lead, gilaki):
    make_text(project, "ژ", "glk-western")
    editor = Editor(lead, gilaki)
    assert "No text has been accepted yet" in editor.press("propose").text

    for body in ("با", "اب", "باۊ x"):
        make_text(project, body, "glk-western", standing="accepted")
    proposal = editor.press("propose").context["proposal"]
    assert [letter.character for letter in proposal.common] == ["ا", "ب"]
    assert [(letter.character, letter.texts) for letter in proposal.rare] == [("ۊ", 1)]
    editor.press("adopt", letter=["ا", "ۊ"], note="Kept")
    assert (editor.typed["alphabet"], editor.typed["note"], gilaki.alphabet) == ("ا ۊ", "Kept", "")


def test_an_imported_one_is_read_filled_and_keeps_its_first_version(aparsin, coordinator, tmp_path):
    sheet = tmp_path / "en-kmr-zza.tsv"
    sheet.write_text("en_sentence\ttranslation\tvariety\torthography\nWater\tAwe\tStandard\tVate\n")
    aparsin("import", sheet, "--project", "study")
    named = Orthography.objects.get()
    assert (named.script, named.texts.get().orthography_version) == ("Latn", 1)
    first = url("orthography-version", named, 1)
    assert "Named in an imported sheet" in browser_of(coordinator).get(first).text

    editor = Editor(coordinator, named)
    editor.press("fill", start="kurdish-latin", keys="ı")
    editor.press("save")
    assert (named.version, named.keys, "ş" in named.alphabet) == (2, ["ı"], True)
    assert "No guidelines have been written" in browser_of(coordinator).get(first).text
