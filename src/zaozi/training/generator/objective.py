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

from zaozi.glyphs.raster import Pixels
from zaozi.glyphs.steering import CELLS
from zaozi.training.generator.networks import GeneratorNetworks
from zaozi.training.generator.published import PublishedNetworks
from zaozi.training.generator.terms import Terms
from zaozi.training.journal import rows_of
from zaozi.training.losses import detail_losses, flow_misses
from zaozi.training.registration import registered
from zaozi.training.trainer import Batch

Losses = dict[str, Tensor]
_category_loss = functional.binary_cross_entropy_with_logits


class Objective(nn.Module):
    """The networks, from a batch to their losses, each already weighted."""

    def __init__(self, networks: GeneratorNetworks | PublishedNetworks, terms: Terms) -> None:
        super().__init__()
        self.layout, self.generator = networks.layout, networks.generator
        self.critic, self._terms = networks.critic, terms
        self._judges = any(
            (terms.wasserstein, terms.cross_entropy, terms.category, terms.classification)
        )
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
        source = batch["source"][:few] / 255
        if terms.constancy:
            goal = source if terms.constant_to_source else real
            noise = terms.noise * batch["noise"][:few]
            losses["const"] = terms.constancy * self._inconstancy(fake, goal, mix, noise)
        if self._judges:
            fake, real = (torch.cat([source, each], 1) * 2 - 1 for each in (fake, real))
            losses |= self._generator_losses(fake, mix)
            if "critic_rests" not in batch:
                losses |= self._critic_losses(fake.detach(), real, mix, batch["between"])
        if terms.layout:
            losses["flow"] = self._flow_loss(batch)
        return losses

    def odds(self, batch: Batch) -> Tensor:
        noise = self._terms.noise * batch["noise"]
        return self.generator(batch["source"].float(), batch["mix"], noise)

    def sheet(self, batch: Batch) -> Pixels:
        """Rows of a source, the generated glyph and the genuine one."""
        return rows_of(batch["source"], self.odds(batch).sigmoid() * 255, batch["genuine"])

    def _inconstancy(self, fake: Tensor, goal: Tensor, mix: Tensor, noise: Tensor) -> Tensor:
        ours, theirs = (
            self.generator.encoded(255 * each, mix.detach(), noise).float() for each in (fake, goal)
        )
        # As a share of the code's own size, shrinking every code gains nothing.
        size = theirs.square().mean() if self._terms.relative_constancy else 1
        return (ours - theirs).square().mean() / size

    def _generator_losses(self, fake: Tensor, mix: Tensor) -> Losses:
        fixed = {name: weights.detach() for name, weights in self.critic.named_parameters()}
        score, category, font = _heads(functional_call(self.critic, fixed, (fake,)))
        terms, losses = self._terms, {}
        if terms.wasserstein:
            losses["gen"] = -terms.wasserstein * score.mean()
        elif terms.cross_entropy:
            losses["gen"] = terms.cross_entropy * functional.softplus(-score).mean()
        if terms.category:
            losses["g_category"] = terms.beta * _category_loss(category, mix)
        if terms.classification:
            losses["g_cls"] = terms.classification * functional.cross_entropy(font, mix)
        return losses

    def _critic_losses(self, fake: Tensor, real: Tensor, mix: Tensor, between: Tensor) -> Losses:
        on_real, on_fake = _heads(self.critic(real)), _heads(self.critic(fake))
        terms, losses = self._terms, {}
        if terms.wasserstein:
            losses["disc"] = terms.wasserstein * (on_fake[0] - on_real[0]).mean()
            if terms.penalty:
                losses["gp"] = terms.penalty * self._penalty(real.lerp(fake, between))
        elif terms.cross_entropy:
            misjudged = functional.softplus(on_fake[0]) + functional.softplus(-on_real[0])
            losses["disc"] = terms.cross_entropy * misjudged.mean()
        if terms.category:
            both = _category_loss(on_real[1], mix) + _category_loss(on_fake[1], mix)
            losses["d_category"] = terms.category * both
        if terms.classification:
            losses["d_cls"] = terms.classification * functional.cross_entropy(on_real[2], mix)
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


def _heads(verdicts: Tensor) -> tuple[Tensor, ...]:
    """The critic's score, its odds for the category loss, and those for classification."""
    return verdicts[:, 0], *verdicts[:, 1:].chunk(2, 1)
