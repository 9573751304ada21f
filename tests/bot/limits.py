"""Discord's limits on a message and a modal, as its documentation gives them, and our own on buttons."""


def check_message(body):
    embeds = body.get("embeds") or []
    assert len(body.get("content") or "") <= 2000
    assert len(embeds) <= 10
    total = 0
    for embed in embeds:
        fields = embed.get("fields", [])
        assert len(fields) <= 25
        texts = [(embed.get("title", ""), 256), (embed.get("description", ""), 4096)]
        texts += [(embed.get("footer", {}).get("text", ""), 2048)]
        texts += [(field[part], limit) for field in fields for part, limit in (("name", 256), ("value", 1024))]
        assert all(len(text) <= limit for text, limit in texts)
        assert all(field["name"].strip() and field["value"].strip() for field in fields)
        assert any(text.strip() for text, _ in texts) or "image" in embed
        total += sum(len(text) for text, _ in texts)
    assert total <= 6000
    assert len(body.get("attachments") or []) <= 10
    rows = body.get("components") or []
    assert len(rows) <= 5
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    buttons = [control["label"] for row in rows for control in row["components"] if "label" in control]
    assert len([label for label in buttons if label != "More…"]) <= 5, f"Too many buttons for a phone: {buttons}"
    _check_controls([control for row in rows for control in row["components"]])


def check_modal(modal):
    assert 1 <= len(modal["title"]) <= 45
    assert len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    labelled = [part for part in modal["components"] if "component" in part]
    assert all(1 <= len(part["label"]) <= 45 for part in labelled)
    _check_controls([part["component"] for part in labelled])


def _check_controls(controls):
    ids = [control["custom_id"] for control in controls]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for control in controls:
        assert len(control.get("label", "")) <= 80
        if "options" in control:
            options = control["options"]
            assert 1 <= len(options) == len({option["value"] for option in options}) <= 25
            assert all(1 <= len(option["label"]) <= 100 >= len(option.get("description", "")) for option in options)
            assert control["min_values"] <= control["max_values"] <= len(options)
            assert sum(option.get("default", False) for option in options) <= control["max_values"]


def check_commands(commands):
    assert len(commands) <= 100
    assert all(_characters(command) <= 8000 for command in commands)


def _characters(part):
    inner = [*(part.get("options") or []), *(part.get("choices") or [])]
    assert len(inner) <= 25
    assert len(part.get("description", "")) <= 100
    return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(map(_characters, inner))
