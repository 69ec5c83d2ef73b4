from queue import SimpleQueue
from urllib.parse import parse_qs, urlsplit

from segviz.storage.secret import lasting_secret
from segviz.ui.server import serving
from segviz.ui.server.access import Secret


def test_the_browsers_command_line_gets_a_token_that_works_once(monkeypatch, capsys):
    opened, secret = SimpleQueue(), Secret("open-sesame")
    monkeypatch.setattr(serving.webbrowser, "open", opened.put)
    serving._greet(secret, opens_browser=True)
    assert "?token=open-sesame " in capsys.readouterr().err
    (token,) = parse_qs(urlsplit(opened.get(timeout=30)).query)["token"]
    assert [secret.redeem(token), secret.redeem(token)] == [True, False]
    assert [secret.redeem("open-sesame") for _ in range(2)] == [True, True]
    assert not secret.redeem("")


def test_a_secret_lasts_and_an_emptied_one_is_replaced(tmp_path):
    first = lasting_secret(tmp_path / "new")
    assert lasting_secret(tmp_path / "new") == first != lasting_secret(tmp_path)
    (tmp_path / "workspace.secret").write_text("")
    assert len(lasting_secret(tmp_path)) == len(first)
