"""Things that happen to a student's tab or server, none of which may change the work."""

from tests.browser.pages import wait_until_idle


class Interruptions:
    def __init__(self, student, server):
        self.student, self.stage, self.server = student, student.stage, server

    def work(self):
        stage = self.stage
        undo = [stage.button(name).get_attribute("title") for name in ("Undo", "Redo")]
        return stage.model(), stage.end, undo

    def assert_one_changes_nothing(self):
        choices = (self.restart, self.restart_and_reload, self.lesson_and_back, self.close_the_tab)
        mishap, before = self.student.random.choice(choices), self.work()
        self.student.trail.append(f"({mishap.__name__})")
        mishap()
        self.stage.settle()
        self.student.attach()
        assert self.work() == before

    def restart(self):
        self.server.restart()
        self.stage.page.locator('[data-test-connection-state="CONNECTED"]').wait_for()
        self.stage.page.get_by_role("dialog").wait_for(state="detached")

    def restart_and_reload(self):
        self.server.restart()
        self.stage.reload()

    def lesson_and_back(self):
        page = self.stage.page
        self.stage.visit("How networks learn", "Back-propagation")
        page.get_by_role("slider", name="Data point").press("ArrowRight")
        wait_until_idle(page)
        page.go_back()

    def close_the_tab(self):
        if self.stage.button("Undo").is_disabled():
            return self.stage.reload()  # there may be no work to offer
        closing = self.stage.page
        page = closing.context.new_page()
        closing.close()
        self.stage.attach(page, self.server.url)
        self.stage.bring_back_closed_work()
