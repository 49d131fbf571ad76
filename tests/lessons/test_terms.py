from playground.lessons.common.catalog import views_by_lesson
from playground.lessons.common.terms import WHERE_USED, glossary
from tests.browser.harness import ROOT


def test_a_rare_term_comes_first_where_it_is_used_and_is_left_out_elsewhere():
    assert glossary("Each is a fixed\nbasis.").startswith("- **Fixed basis**")
    assert "Variance" not in glossary("Pooling gives invariance.")


def test_every_rare_term_is_shown_by_some_view():
    views = [view for views in views_by_lesson(ROOT / "pages").values() for view in views.values()]
    shown = glossary(" ".join(f"{view.question} {view.notes}" for view in views))
    assert [term for term in WHERE_USED if f"- **{term}**" not in shown] == []
