"""What the views of every model that is trained by gradient descent share."""

from functools import partial

from gui.state.app_state import AppState, Remedy


def start_from(app: AppState, weights: object) -> None:
    """Show these weights as step 0. It pauses, or the next step would change them at once."""
    app.player.pause()
    if weights == app.document.scene.value("weights"):
        app.player.reset()
    else:
        app.document.set(weights=weights)


def restart(app: AppState, **settings: object) -> None:
    app.document.set(**settings)
    app.player.reset()
    app.player.play()


def automatic_rate_remedy(app: AppState) -> Remedy | None:
    """Offered if descent has diverged at a rate that the user set."""
    if app.document.run_state.frame.diverged and app.document.scene.value("rate") is not None:
        return Remedy("Use the automatic rate", partial(restart, app, rate=None))
    return None
