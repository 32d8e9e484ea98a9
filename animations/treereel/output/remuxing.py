"""Adding streams to the draft of a video, while those that it has are copied as they are."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av

Packets = Iterable["av.Packet[Any]"]


def remux(video: Path, format: str, add: Callable[[av.container.OutputContainer], Packets]) -> None:
    """`add` adds its streams and metadata to the new file, and gives their packets in order of time."""
    options = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if format == "mp4" else {})
    with (
        TemporaryDirectory(dir=video.parent) as scratch,
        av.open(f"file:{video.rename(Path(scratch, 'before'))}") as source,
        av.open(f"file:{video}", "w", format, container_options=options) as file,
    ):
        kept = [stream for stream in source.streams if stream.type != "data"]  # an mp4's chapters are one
        copies = {stream.index: file.add_stream_from_template(stream, opaque=True) for stream in kept}
        for stream in kept:
            copies[stream.index].metadata.update(stream.metadata)
        about = {key.lower(): text for key, text in source.metadata.items()}
        file.metadata.update({key: about[key] for key in ("title", "comment") if key in about})
        file.set_chapters(source.chapters())
        added = add(file)
        for packet in heapq.merge(_copied(source.demux(kept), copies), added, key=_time):
            file.mux(packet)


def _copied(packets: Packets, streams: Mapping[int, Any]) -> "Iterator[av.Packet[Any]]":
    for packet in packets:
        if packet.dts is not None:  # the empty one that ends each stream has none
            packet.stream = streams[packet.stream.index]
            yield packet


def _time(packet: "av.Packet[Any]") -> Fraction:
    assert packet.dts is not None and packet.time_base is not None
    return packet.dts * packet.time_base
