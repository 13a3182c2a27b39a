"""Runs Home Assistant on loopback, with no front end, and prints an owner's token once it is up.

Usage: launch.py FOLDER PORT
"""

import asyncio
import sys
from datetime import timedelta

from homeassistant import bootstrap, config, core, loader
from homeassistant.components import http
from homeassistant.components.network import util as network

# Home Assistant would find its own address by opening a socket towards the internet.
network.async_get_source_ip = lambda target: "127.0.0.1"
bootstrap.DEFAULT_INTEGRATIONS.clear()


def keep_on_loopback(port: int) -> None:
    """Its stored settings, and those that it falls back to, would listen on every address."""
    make_server = http.make_server
    address = {"server_host": ["127.0.0.1"], "server_port": port}
    http.make_server = lambda hass, settings, *rest: make_server(
        hass, {**settings, **address}, *rest
    )


async def print_token(hass: core.HomeAssistant) -> None:
    users = [user for user in await hass.auth.async_get_users() if user.name == "Owner"]
    owner = (
        users[0]
        if users
        else await hass.auth.async_create_user("Owner", group_ids=["system-admin"])
    )
    refresh = await hass.auth.async_create_refresh_token(
        owner, "http://127.0.0.1/", access_token_expiration=timedelta(hours=1)
    )
    print(hass.auth.async_create_access_token(refresh), flush=True)


async def main(folder: str, port: int) -> None:
    keep_on_loopback(port)
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    settings = await config.async_hass_config_yaml(hass)
    await bootstrap.async_from_config_dict(settings, hass)
    if not hass.config_entries.async_entries("shopping_list"):
        await hass.config_entries.flow.async_init(
            "shopping_list", context={"source": "user"}, data={}
        )

    async def started(_: core.Event) -> None:
        await print_token(hass)

    hass.bus.async_listen_once("homeassistant_started", started)
    await hass.async_run()


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
