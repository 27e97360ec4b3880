from django.core.files.uploadedfile import SimpleUploadedFile

from agents.models import Agent
from tests.agents.samples import stored_bistro


def upload(client, content, **fields):
    file = SimpleUploadedFile("agent.yaml", content)
    return client.post("/admin/agents/agent/import/", {"file": file, **fields})


def test_an_export_imports_and_replaces_a_draft_only_when_asked(editor, agent, at, draft):
    exported = editor.get(at("export/")).content
    upload(editor, exported, slug="copy")
    assert Agent.objects.get(slug="copy").draft == agent.draft

    stored_bistro(prompt="Newer")
    assert "An agent has the slug bistro" in upload(editor, exported).text
    assert draft().prompt == "Newer"
    upload(editor, exported, replace="on")
    assert draft() == agent.draft


def test_a_bad_file_is_explained(editor):
    assert "promt: There is no such setting." in upload(editor, b"name: A\npromt: x").text
    assert "not valid YAML" in upload(editor, b"\x89PNG\x00").text
