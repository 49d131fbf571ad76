// Streamlit takes a page down some time after the student has left it.

const PATIENCE = 5000; // milliseconds, after which the student is taken to have stayed

export class Leaving {
  #until = 0;
  #path = location.pathname;

  constructor() {
    /** @param {string} path */
    const goTo = (path) => {
      this.#until = path === this.#path ? 0 : performance.now() + PATIENCE;
    };
    /** @param {MouseEvent} click */
    const follow = (click) => {
      const link = click.composedPath().find((part) => part instanceof HTMLAnchorElement);
      const isElsewhere = click.ctrlKey || click.metaKey || link?.target === "_blank";
      if (link && !isElsewhere) goTo(link.pathname);
    };
    addEventListener("click", follow, { capture: true });
    addEventListener("popstate", () => goTo(location.pathname));
  }

  get isUnderWay() {
    return performance.now() < this.#until;
  }

  arrive() {
    [this.#until, this.#path] = [0, location.pathname];
  }
}
