"""The published networks that Bayan is compared with, and Bayan's own, in PyTorch."""

import torch
from torch import Tensor, nn


class Recurrent(nn.Module):
    """Stacked recurrent layers, whose last state goes through dense ones."""

    def __init__(self, kind: type[nn.LSTM | nn.GRU], sizes: list[int], classes: int, both_ways: bool) -> None:
        super().__init__()
        ways = 2 if both_ways else 1
        inputs = [sizes[0], *(ways * size for size in sizes[1:-1])]
        self.layers = nn.ModuleList(
            kind(width, units, batch_first=True, bidirectional=both_ways)
            for width, units in zip(inputs, sizes[1:], strict=True)
        )
        self.drop = nn.Dropout(0.2)
        self.head = nn.Sequential(nn.Linear(ways * sizes[-1], 64), nn.ReLU(), nn.Dropout(0.2), nn.Linear(64, classes))

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.layers:
            x, state = layer(x)
            x = self.drop(x)
        last = state[0] if isinstance(state, tuple) else state
        logits: Tensor = self.head(last.transpose(0, 1).flatten(1))
        return logits


class Transformer(nn.Module):
    """Two encoder layers with learned positions, averaged over time."""

    def __init__(self, frames: int, features: int, classes: int) -> None:
        super().__init__()
        self.embed = nn.Linear(features, 64)
        self.position = nn.Parameter(0.02 * torch.randn(frames, 64))
        self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(64, 4, 128, 0.0, batch_first=True), 2)
        self.head = nn.Sequential(nn.Dropout(0.2), nn.Linear(64, classes))

    def forward(self, x: Tensor) -> Tensor:
        logits: Tensor = self.head(self.encoder(self.embed(x) + self.position).mean(1))
        return logits


def lenet(classes: int) -> nn.Module:
    """LeNet along a hand's 21 points, with x and y as its channels."""
    return nn.Sequential(
        nn.Unflatten(1, (2, 21)),
        *(nn.Conv1d(2, 32, 5, padding=2), nn.ReLU(), nn.MaxPool1d(2)),
        *(nn.Conv1d(32, 64, 5, padding=2), nn.ReLU(), nn.MaxPool1d(2)),
        *(nn.Flatten(), nn.Linear(64 * 5, 120), nn.ReLU(), nn.Linear(120, 84), nn.ReLU(), nn.Linear(84, classes)),
    )


class Bayan(nn.Module):
    """The network of models/nn."""

    def __init__(self, features: int, wide: int, narrow: int, units: int, outputs: int) -> None:
        super().__init__()
        self.frame = nn.Sequential(nn.Linear(features, wide), nn.ReLU(), nn.Linear(wide, narrow), nn.ReLU())
        self.lstm = nn.LSTM(narrow, units, batch_first=True, bidirectional=True)
        self.head = nn.Linear(4 * units, outputs)

    def forward(self, x: Tensor) -> Tensor:
        x = self.lstm(self.frame(x))[0]
        vectors: Tensor = self.head(torch.cat([x.mean(1), x.amax(1)], 1))
        return vectors
