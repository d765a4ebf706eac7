"""The speed of zi2zi's generator alone, on every core: 256 px, fp32, with no outlines or font file.

It is given every advantage that was found: zi2zi-pytorch's 4 × 4 kernels in place of the original's
5 × 5, channels last, the best batch size, and an allocator that keeps its memory.
"""

import os
import subprocess
import sys
import timeit

_KEEPING_MEMORY = dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(1 << 32))


def measured() -> float:
    """Glyphs a second."""
    command = [sys.executable, "-m", __spec__.name]
    return float(subprocess.check_output(command, env=os.environ | _KEEPING_MEMORY))


def main() -> None:
    import torch

    from zaozi.training.generator.published import UNet

    network = UNet(fonts=40, width=64, labelled=False).eval()
    for layers in (network.down, network.up):
        for at, layer in enumerate(layers):
            layers[at] = type(layer)(layer.in_channels, layer.out_channels, 4, 2, 1)
    network = network.to(memory_format=torch.channels_last)

    def rate(batch: int) -> float:
        inputs = [
            torch.rand(batch, *shape) for shape in ((1, 256, 256), [40], [network.noise_size])
        ]
        network(*inputs)
        return 64 / timeit.timeit(lambda: network(*inputs), number=64 // batch)

    with torch.inference_mode():
        print(max(map(rate, (4, 16, 32))))


if __name__ == "__main__":
    main()
