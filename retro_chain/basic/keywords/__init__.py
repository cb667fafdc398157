"""Every keyword, each declared once: with `@statement`, `@function` or `built_in`."""

from retro_chain.basic.keywords import (  # noqa: F401
    data,
    drawing,
    flow,
    functions,
    keys,
    loops,
    printing,
    screen,
    sound,
    system,
    variables,
)
