"""Join a class"""

from playground.teaching.server.component import show_page

show_page("join")
