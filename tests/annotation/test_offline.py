import json
import os
from base64 import b64encode
from datetime import timedelta
from uuid import uuid4

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from annotation.models import Answer, Lease
from annotation.offline.models import OutboxKey
from annotation.queue.settling import settle_project
from tests.factories import browser_of, claim, make_campaign, make_member, make_project, make_text


def sealed(author, entries, **envelope):
    key = OutboxKey.objects.get_or_create(user=author.user)[0]
    nonce, plain = os.urandom(12), json.dumps({"entries": [{"answer": e} for e in entries]})
    data = AESGCM(bytes.fromhex(key.secret)).encrypt(nonce, plain.encode(), b"aparsin-outbox:1")
    parts = {"nonce": b64encode(nonce).decode(), "data": b64encode(data).decode()}
    head = {"format": "aparsin-outbox", "version": 1, "key": str(key.id)}
    return json.dumps(head | parts | envelope).encode()


def upload(member, content):
    file = SimpleUploadedFile("answers.json", content)
    return browser_of(member).post("/outbox/upload/", {"file": file}).text


@pytest.fixture
def label(project, volunteer):
    [item] = claim(volunteer, make_campaign(project, texts=1))
    return {"id": str(uuid4()), "item": item.id, "value": {"label": "neutral"}}


def test_a_lead_delivers_a_file_to_its_authors_credit_and_twice_is_harmless(
    project, volunteer, label
):
    lead, file = make_member(project, role="lead"), sealed(volunteer, [label])
    page = upload(lead, file)
    assert "Stored: 1. Here already: 0." in page
    assert "neutral" not in page
    assert "Stored: 0. Here already: 1." in upload(volunteer, file)
    assert Answer.objects.get().user == volunteer.user


def test_a_file_cannot_be_made_up_for_someone_else(project, volunteer, label):
    forger = make_member(project, role="lead")
    their_key = OutboxKey.objects.create(user=volunteer.user)
    assert "was changed" in upload(forger, sealed(forger, [label], key=str(their_key.id)))
    as_them = label | {"rater": str(volunteer.user.public_id)}
    assert "may not answer for this person" in upload(forger, sealed(forger, [as_them]))
    assert not Answer.objects.exists()


def test_strangers_cannot_deliver(project, volunteer, label):
    others = [
        make_member(project),
        make_member(project, role="lead", varieties=["bqi"]),
        make_member(make_project("other"), role="coordinator"),
    ]
    for other in others:
        assert "Only its author or a lead" in upload(other, sealed(volunteer, [label]))


def test_a_damaged_file_gets_a_message(volunteer, label):
    whole = sealed(volunteer, [label])
    for damaged in (whole[:-40], b"\xff\x00", b"[]", b"{}", sealed(volunteer, [], nonce="")):
        assert "not an outbox file" in upload(volunteer, damaged)
    assert "newer Aparsin" in upload(volunteer, sealed(volunteer, [label], version=2))
    assert "Stored: 1." in upload(volunteer, b"\xef\xbb\xbf" + whole + b"\r\n")


def test_a_pack_is_sized_first_leased_for_weeks_and_can_be_given_back(project, volunteer):
    campaign, client = make_campaign(project, texts=30, overlap=1), browser_of(volunteer)
    address = f"/annotate/{campaign.id}/offline/"
    assert "30, about 0.1 MB" in client.get(address).text
    assert not Lease.objects.exists()
    assert client.post(f"{address}cards/", {"count": 30}).text.count('class="card"') == 30
    Lease.objects.update(expires=timezone.now() + timedelta(days=1))
    besides = " ".join(str(item.id) for item in campaign.items.all())
    client.post(f"{address}cards/", {"count": 0, "besides": besides})  # taking it again renews it
    client.get(f"/annotate/{campaign.id}/")  # a visit must not shorten them
    assert not Lease.objects.filter(expires__lt=timezone.now() + timedelta(days=27)).exists()

    other = make_member(project)
    assert claim(other, campaign) == []
    client.post(address)
    assert len(claim(other, campaign)) == 30


def test_warnings_on_late_work_come_back_to_its_author(project):
    for body in ("Why?", "Where?"):
        make_text(project, body, variety="eng")
    author = make_member(project, varieties=["pes"], reads=["eng"])
    items = claim(author, make_campaign(project, "translation", variety="pes"))
    entries = [
        {"id": str(uuid4()), "item": item.id, "value": {"text": text}}
        for item, text in zip(items, ("چرا؟", "كجا؟"), strict=True)
    ]
    upload(author, sealed(author, entries))
    settle_project(project_id=project.id)
    assert "came back: 1" in browser_of(author).get("/").text
    page = browser_of(author).get("/feedback/").text
    assert "<mark>ك</mark>" in page
    assert "چرا" not in page


def test_a_wipe_without_a_network_ends_the_session_at_the_next_request(volunteer):
    client = browser_of(volunteer)
    session = client.cookies["sessionid"].value
    client.cookies["wiped"] = "1"
    assert "storage" in client.get("/")["Clear-Site-Data"]
    client.cookies["sessionid"] = session
    assert client.get("/").url.startswith("/accounts/login/")
