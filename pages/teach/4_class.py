"""Your classes"""

from playground.teaching.server.component import show_page

show_page("classes")
