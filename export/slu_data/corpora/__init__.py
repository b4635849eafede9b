"""Readers of labelled corpora, one module for each format."""

from slu_data.corpora import bio, clinc150, massive, restaurant8k, sgd, simulated

FORMATS = (bio, massive, clinc150, sgd, simulated, restaurant8k)
