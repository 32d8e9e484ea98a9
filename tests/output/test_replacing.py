"""What may be replaced, and what a replacement keeps."""

import os
import shutil
import stat
from pathlib import Path

import pytest

import treereel
from processes import WINDOWS, contents
from treereel.output import formats
from treereel.output.companions import staged_outputs
from treereel.output.formats import plan

ENDINGS = formats.BESIDE_A_PAGE["animation"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*names, text="drawn", meanwhile=lambda: None):
    with staged_outputs(plan("animation", map(Path, names))) as drafts:
        for path, draft in drafts.items():
            draft.write_bytes(f"{text}\n{path}\n".encode())
        meanwhile()


def assert_refused(*names, naming):
    before = contents()
    with pytest.raises(treereel.InputError, match=naming):
        write(*names, text="new")
    assert contents() == before


@pytest.mark.parametrize("ending", [*ENDINGS, "later.mp4"])
@pytest.mark.parametrize("earlier_page", [False, True])
def test_a_page_never_replaces_the_users_own_file(ending, earlier_page, monkeypatch):
    monkeypatch.setitem(formats.BESIDE_A_PAGE, "animation", (*ENDINGS, "later.mp4"))
    if earlier_page:
        write("lesson.html")
    Path(f"lesson.{ending}").write_text("mine")
    assert_refused("other.json", "lesson.html", naming=f"lesson.{ending}")


def test_nor_what_treereel_wrote_for_itself_or_for_another_page():
    write("lesson.mp4")
    assert_refused("lesson.html", naming="lesson.mp4")
    write("one.html")
    write("two.html")
    shutil.copy("one.png", "two.png")
    assert_refused("two.html", naming="two.png")


def test_nor_a_file_saved_while_it_was_drawing():
    with pytest.raises(treereel.InputError, match=r"lesson\.png"):
        write("lesson.html", meanwhile=lambda: Path("lesson.png").write_text("mine"))
    assert contents() == {"lesson.png": b"mine"}


def test_a_page_replaces_its_own_files_wherever_git_has_taken_them():
    write("here/lesson.html")
    Path("here").rename("there")
    for path in Path("there").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    Path("there/lesson.png").unlink()
    write("there/lesson.html", text="new")
    assert [text[:3] for text in contents().values()] == [b"new"] * (1 + len(ENDINGS))


@pytest.mark.parametrize("names", [("a.html", "a.png"), ("a.png", "a.html"), ("a.html", "b/../a.png")])
def test_naming_a_companion_agrees_to_its_replacement(names):
    Path("a.png").write_text("mine")
    write(*names)
    write("a.html", text="new")
    assert Path("a.png").read_text().startswith("new")


def test_a_real_page_is_drawn_again_until_its_picture_is_edited():
    for counts in ("6,2", "3,3"):
        treereel.render("impurity-curves", counts=counts, size="320x180").save("lesson.html")
    Path("lesson.png").write_text("mine")
    with pytest.raises(treereel.InputError, match=r"-o lesson\.png"):
        treereel.render("impurity-curves").save("lesson.html")
    assert Path("lesson.png").read_text() == "mine"


if WINDOWS:

    @pytest.mark.parametrize(
        "name", ["con.png", "NUL.mp4", "aux/a.png", "com¹.png", "a:b.png", "ab:c.png", "a?.png", "new./a.png"]
    )
    def test_a_name_that_windows_cannot_keep_is_refused(name):
        assert_refused(f"sub/{name}", naming="Windows")

    def test_a_file_open_in_a_player_stops_all_and_loses_nothing():
        write("a.html")
        with Path("a.vtt").open():
            assert_refused("a.html", naming="a.vtt is open in another program")
        write("a.html", text="new")

    def test_a_read_only_file_stays_so():
        write("a.png")
        Path("a.png").chmod(stat.S_IREAD)
        assert_refused("a.png", naming="read-only")

    def test_a_file_opened_during_the_drawing_does_too():
        write("a.png", "a.mp4")
        before, opened = contents(), []
        with pytest.raises(treereel.InputError, match="open in another program"):
            write("a.png", "a.mp4", text="new", meanwhile=lambda: opened.append(Path("a.mp4").open()))  # noqa: SIM115
        opened[0].close()
        assert contents() == before

else:

    @pytest.mark.parametrize("mode", [0o600, 0o664, 0o444, 0o750])
    def test_a_replacement_keeps_the_permissions_and_its_draft_is_private(mode):
        write("a.json")
        Path("a.json").chmod(mode)
        os.utime("a.json", (0, 0))
        drafts = []
        write("a.json", text="new", meanwhile=lambda: drafts.extend(map(os.stat, Path().glob(".*.part"))))
        assert [stat.S_IMODE(draft.st_mode) for draft in drafts] == [0o600]
        assert stat.S_IMODE(Path("a.json").stat().st_mode) == mode
        assert Path("a.json").read_text().startswith("new") and Path("a.json").stat().st_mtime > 0

    def test_a_new_file_has_the_usual_permissions():
        write("a.json")
        Path("plain").touch()
        assert Path("a.json").stat().st_mode == Path("plain").stat().st_mode
