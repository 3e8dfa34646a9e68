"""Records are public, and a local path can hold a person's name. Only its last part is recorded, and of a
home folder not even that. A web address is recorded without the parts that carry passwords and tokens.

The text alone decides, never the disk, so that the same command gives the same record on every machine.
"""

import re
from itertools import dropwhile

_SEPARATOR = re.compile(r"[/\\]+")
_DELIMITERS = r"""\s=,;"'`()\[\]{}<>|"""
_WORD = rf"[^{_DELIMITERS}]"

_URL = r"(?!(?:file|smb|sftp|ssh|afp|nfs):)[a-z][a-z0-9+.-]{1,30}://[^/\s]"
_ROOT = (
    r"(?:file:/+|[a-z][a-z0-9+.-]{1,30}:/{2,}"  # a URL that is not the web's
    r"|[a-z]:[/\\]|\\\\(?=[\w.?$-]{2,}\\|[?.]\\)"  # a drive, or a share
    r"|(?:~[\w.-]*|\.\.?|\$\w+|\$\{\w+\}|%\w+%)[/\\](?![\d.]+(?![\w/\\.-]))"  # but ~1/2 is about a half
    r"|/+(?=[^\s/][^/\n]*/))"
)
# A folder's name may have spaces, so a path goes on until a file's suffix, or until another begins.
_FOLDER = rf"""(?:(?!\.\w{{1,4}}[{_DELIMITERS}]|[{_DELIMITERS}:](?:{_URL}|{_ROOT}))[^/\\\n])*+[/\\]+"""
_PIECE = re.compile(
    rf"""(?<![^{_DELIMITERS}:@])(?:(?P<url>{_URL}[^\s,;"']*)|(?<!<)(?P<rooted>{_ROOT}(?:{_FOLDER})*+{_WORD}*)"""
    rf"|(?P<word>[^{_DELIMITERS}:@]+))",
    re.IGNORECASE,
)
# A password may have any character, a slash too. But `host:8000/a@b` has none.
_LOGIN = re.compile(r"""(?<=://)(?:[^\s/"]*|[^\s/:@"]*:(?!\d+/)[^\s"]*)@""")
_QUERY = re.compile(r"""(\b(?!file:)[a-z][a-z0-9+.-]{1,30}://[^\s"'?#/][^\s"'?#]*)[?#][^\s"']*""", re.IGNORECASE)
_HOMES = re.compile(r"home\w*|users?|documents and settings", re.IGNORECASE)
# On Windows an account's name may have spaces, at which a path's last part would otherwise end.
_SPACED_ACCOUNT = re.compile(r"([/\\]Users[/\\]+)\w[\w.'-]*(?:,? \w[\w.'-]*+(?![:=]))+(?![/\\])", re.IGNORECASE)
_TILDE = re.compile(rf"(?<![^{_DELIMITERS}:])~[^\W\d][\w.-]*")
HOME = "~"
_ROOTED_MODEL = re.compile(r"(^|[/=: ])(/|~[\w.-]*/|\.\.?/)|\\|^[A-Za-z]:/")

_FOLDERS = re.compile(
    r"users?|home|mnt|media|volumes|tmp|scratch|desktop|documents|downloads|checkpoints?|ckpts?|outputs?|runs",
    re.IGNORECASE,
)
_FILE = re.compile(
    r"(checkpoint|ckpt|epoch|(global_)?step)[-_]?\d+"
    r"|.+\.(txt|md|jsonl?|ya?ml|toml|[ct]sv|xlsx|py|sh|j2|jinja2?|html|pdf|png|jpe?g|log|zip|gz"
    r"|gguf|bin|pth?|ckpt|safetensors|onnx|h5|pkl)",
    re.IGNORECASE,
)
_HOST = re.compile(r"([\w-]+\.)+(com|org|net|edu|gov|io|ai|co)", re.IGNORECASE)
# What harnesses and gateways put before a model's own name, which is `owner/model` at the longest.
_PROVIDERS = re.compile(
    r"(openai|azure|anthropic|google|gemini|vertex|bedrock|sagemaker|mistral|deepseek|grok|groq|xai|perplexity|cohere"
    r"|together|fireworks|sambanova|cerebras|deepinfra|replicate|nebius|novita|nvidia|anyscale|hyperbolic|watsonx"
    r"|databricks|cloudflare|@?cf|@?hf|huggingface|openrouter|litellm|(hosted_)?vllm|sglang|ollama|llama-cpp|lm_studio"
    r"|transformer_lens|mockllm)(ai|[-_][\w-]+)?",
    re.IGNORECASE,
)
_RESOURCE = re.compile(r"(^|/)(accounts/[^/]+|publishers/[^/]+|locations/[^/]+)/(models|deployments|endpoints)/[^/]+$")


def _parts(path: str) -> list[str]:
    return [part for part in _SEPARATOR.split(path) if part]


def _last(parts: list[str]) -> str:
    """That of a home folder is an account's name."""
    is_home = parts[-1].startswith(HOME) or any(map(_HOMES.fullmatch, parts[-2:-1]))
    return HOME if is_home else parts[-1]


def _without_accounts(text: str) -> str:
    """Where no path is cut: in a web address, and in `~name`."""
    text = _QUERY.sub(r"\1", _LOGIN.sub("", text)) if "://" in text else text
    return _TILDE.sub(HOME, _SPACED_ACCOUNT.sub(r"\1_", text))


def _is_relative_path(parts: list[str]) -> bool:
    """Unlike `1/2`, `n/a` or `low/medium/high`, it names a file or a usual folder."""
    if len(parts) < 2 or _HOST.fullmatch(parts[0]):
        return False
    return bool(_FILE.fullmatch(parts[-1].rstrip(".")) or (parts[2:] and any(map(_FOLDERS.fullmatch, parts[:-1]))))


def _shortened(piece: re.Match[str]) -> str:
    parts = _parts(piece[0])
    return _last(parts) if parts and (piece["rooted"] or (piece["word"] and _is_relative_path(parts))) else piece[0]


def without_paths(text: str) -> str:
    """With each path in it cut to its last part. Web addresses stay, but for their logins and queries."""
    text = _without_accounts(text)
    return _PIECE.sub(_shortened, text) if _SEPARATOR.search(text) else text


def without_rooted_paths(name: str) -> str:
    """For a name that was chosen to be public, and that claims may use: `runs/a.csv` stays."""
    return _PIECE.sub(lambda piece: _shortened(piece) if piece["rooted"] else piece[0], _without_accounts(name))


def is_earlier_form(recorded: str, public: str) -> bool:
    """Could the two be of one value? Earlier releases kept a home folder's last part, and all of a web address."""
    return bool(re.fullmatch(".+".join(map(re.escape, public.split(HOME))), _without_accounts(recorded)))


def public_name(model: str) -> str:
    """A harness names a local checkpoint by its path. What is not of the shape of a model's name is taken for one."""
    parts = _parts(model := _without_accounts(model))
    if _ROOTED_MODEL.search(model):
        return _last(parts) if parts else ""
    if _RESOURCE.search(model):
        return model
    own = list(dropwhile(lambda part: _PROVIDERS.fullmatch(part) or _HOST.fullmatch(part), parts))
    is_path = len(own) > 2 or _is_relative_path(own) or any(map(_FOLDERS.fullmatch, own[:-1]))
    return _last(parts) if is_path else model
