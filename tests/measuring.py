"""Measurements from far fewer battles, for tests that run their tasks."""

from battles.engine.analysis import measuring


def measure_roughly(monkeypatch, bouts=1, stages=2):
    monkeypatch.setattr(measuring, "USUAL_BOUTS", bouts)
    monkeypatch.setattr(measuring, "MOST_STAGES", stages)
    monkeypatch.setattr(measuring, "YARD", 40)
