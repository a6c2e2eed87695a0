"""Groups of commands to which each game adds its own."""

import click


class SharedGroup(click.Group):
    """It asks the games when it is first used, since their commands import this package."""

    def _gather(self) -> None:
        from veil.games import GAME_IDS, commands_of

        for game in GAME_IDS:
            for command in commands_of(game).get(self.name or "", ()):
                self.add_command(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._gather()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._gather()
        return super().get_command(ctx, cmd_name)
