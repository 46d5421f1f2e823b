"""The frame around each page: the theme's buttons, and the script that fits a page to a phone."""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata


def configure(app: Sphinx, config: Config) -> None:
    """Show the repository's buttons once there is a repository."""
    options = config.html_theme_options
    # The sidebar has the search button, and a second would add a bar to the top of every page.
    options.update(navigation_with_keys=False, navbar_persistent=[])
    if options.get("repository_url"):
        options.update(use_repository_button=True, use_issues_button=True)
        options["launch_buttons"].update(
            binderhub_url="https://mybinder.org", notebook_interface="jupyterlab"
        )
    else:
        options["launch_buttons"] = {}


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("comments_config", {}, "")  # Jupyter Book sets it; we have no comments.
    app.connect("config-inited", configure)
    app.add_js_file("book.js", loading_method="defer")
    return {"parallel_read_safe": True}
