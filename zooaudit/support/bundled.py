"""Where the templates, the samples and the site's configuration are: in the wheel, or in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
CAMPAIGNS = _ROOT / "campaigns"
DATASETTE = _ROOT / "archive" / "datasette"
