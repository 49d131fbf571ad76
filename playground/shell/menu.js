// On a narrow screen the menu covers the page, and Streamlit leaves it open after a choice.

document.onclick = ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-testid=stSidebarNav] a"))) return;
  const close = document.querySelector("[data-testid=stSidebarCollapseButton] button");
  if (close instanceof HTMLElement) close.click();
};
