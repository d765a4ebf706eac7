"""EG-GAN's two losses, as one sum.

The generator's terms see a copy of the critic that takes no gradient, and the critic's terms see
glyphs that take none. So one backward pass gives each player its own gradient, and both step at
once, each at its own rate: the two time-scale update rule.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn import functional

from zaozi.glyphs.steering import CELLS
from zaozi.training.generator.networks import GeneratorNetworks
from zaozi.training.generator.terms import BETA, Terms
from zaozi.training.losses import detail_losses, flow_misses
from zaozi.training.registration import registered
from zaozi.training.trainer import Batch

Losses = dict[str, Tensor]


class Objective(nn.Module):
    """The networks, from a batch to their losses, each already weighted."""

    def __init__(self, networks: GeneratorNetworks, terms: Terms) -> None:
        super().__init__()
        self.layout, self.generator = networks.layout, networks.generator
        self.critic, self._terms = networks.critic, terms
        self._judges = bool(terms.wasserstein or terms.category or terms.classification)
        self.critic.requires_grad_(self._judges)
        self.layout.requires_grad_(bool(terms.layout))

    def forward(self, batch: Batch) -> Losses:
        terms, odds = self._terms, self.odds(batch)
        with torch.autocast(odds.device.type, enabled=False):
            fake, real = odds.sigmoid(), batch["genuine"] / 255
            real = registered(real, fake.detach()) if terms.registration else real
            # The paper's pictures run from -1 to 1.
            losses = {"l1": terms.l1 * 2 * (fake - real).abs().mean()} if terms.l1 else {}
            if terms.detail:
                losses |= {k: terms.detail * v for k, v in detail_losses(odds, real).items()}
        # The dearer terms are taken on the first few of the batch.
        few = len(batch["between"])
        fake, real, mix = fake[:few], real[:few], batch["mix"][:few]
        if terms.constancy:
            noise = terms.noise * batch["noise"][:few]
            losses["const"] = terms.constancy * self._inconstancy(fake, real, mix, noise)
        if self._judges:
            source = batch["source"][:few] / 255
            fake, real = (torch.cat([source, each], 1) * 2 - 1 for each in (fake, real))
            losses |= self._contest(fake, real, mix)
            if terms.wasserstein and terms.penalty:
                between = real.lerp(fake.detach(), batch["between"])
                losses["gp"] = terms.penalty * self._penalty(between)
        if terms.layout:
            losses["flow"] = self._flow_loss(batch)
        return losses

    def odds(self, batch: Batch) -> Tensor:
        noise = self._terms.noise * batch["noise"]
        return self.generator(batch["source"].float(), batch["mix"], noise)

    def _inconstancy(self, fake: Tensor, real: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        """As a share of the code's own size, so that shrinking every code gains nothing."""
        ours, theirs = (
            self.generator.encoded(255 * each, mix.detach(), noise).float() for each in (fake, real)
        )
        return (ours - theirs).square().mean() / theirs.square().mean()

    def _contest(self, fake: Tensor, real: Tensor, mix: Tensor) -> Losses:
        terms, heads = self._terms, [1, mix.shape[1], mix.shape[1]]
        fixed = {name: weights.detach() for name, weights in self.critic.named_parameters()}
        ours = functional_call(self.critic, fixed, (fake,)).split(heads, 1)
        on_real, on_fake = (self.critic(each).split(heads, 1) for each in (real, fake.detach()))
        category = functional.binary_cross_entropy_with_logits
        losses = {}
        if weight := terms.wasserstein:
            losses["gen"] = -weight * ours[0].mean()
            losses["disc"] = weight * (on_fake[0] - on_real[0]).mean()
        if weight := terms.category:
            losses["g_category"] = BETA * category(ours[1], mix)
            losses["d_category"] = weight * (category(on_real[1], mix) + category(on_fake[1], mix))
        if weight := terms.classification:
            losses["g_cls"] = weight * functional.cross_entropy(ours[2], mix)
            losses["d_cls"] = weight * functional.cross_entropy(on_real[2], mix)
        return losses

    # The compiler cannot take the gradient of a gradient.
    @torch.compiler.disable  # type: ignore[untyped-decorator]
    def _penalty(self, between: Tensor) -> Tensor:
        with torch.enable_grad():
            scores = self.critic(between.requires_grad_())[:, 0]
            (slopes,) = torch.autograd.grad(scores.sum(), between, create_graph=self.training)
        return (slopes.flatten(1).norm(dim=1) - 1).square().mean()

    def _flow_loss(self, batch: Batch) -> Tensor:
        plain, known = batch["plain"].float(), batch["known"]
        ink = functional.adaptive_avg_pool2d(plain / 255, CELLS)[:, None]
        misses = flow_misses(self.layout(plain).float(), batch["flows"], ink)
        return (misses * known).sum() / known.sum()
