"""The arguments with which a harness loads a model. Any may choose the weights, unless it is known not to."""

import re

from zooaudit.answers import as_text
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.readers.results import rows
from zooaudit.readers.results.collector import RunReading

# Where and how fast the model runs, and how one gets to it.
_PLUMBING = re.compile(
    r"(.*_)?(seed|device|gpus|batch_size|parallel_size|timeout|retries|api_key|headers|credentials|base_url)"
    r"|device_map|parallelize|gpus_per_node|max_(cpu_)?memory(_per_gpu)?|gpu_memory_utilization|mem_fraction_static"
    r"|[td]p_size|max_num_seqs|swap_space|enforce_eager|low_cpu_mem_usage|offload_folder|(cache|download)_dir"
    r"|trust_remote_code|local_files_only|(hf_|use_auth_)?token|host|port|num_concurrent|max_connections"
    r"|stream(ing)?|verify_certificate|project|location|organization|aws_\w+|prompt_cache_\w+|safety_identifier|user|custom_outputs"
)


def note_arguments(arguments: JsonObject, run: RunReading) -> None:
    """Also if there are none: that differs from some."""
    chosen = {key: value for key, value in arguments.items() if value is not None and not _PLUMBING.fullmatch(key)}
    run.note_version("model_arguments", rows.answer({key: as_text(value) or value for key, value in chosen.items()})[1])
