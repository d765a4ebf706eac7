"""EG-GAN's three questionnaires: making them, collecting answers, and reporting on those.

1. A *shortlist*: each person picks some of many fonts, and an expert's pick counts for more.
2. A *mapping*: each person picks a font for each emotion. Its result is a palette.
3. An *evaluation*: each person names the emotion in each generated font.

A survey is one SQLite file. It holds pictures of its fonts, so serving it reads no other file.
"""

from zaozi.survey.creating import create, write_pictures
from zaozi.survey.exporting import export_answers
from zaozi.survey.importing import Imported, import_answers
from zaozi.survey.reporting import report
from zaozi.survey.results import Finding, Results, Share
from zaozi.survey.serving import serve

__all__ = [
    "Finding",
    "Imported",
    "Results",
    "Share",
    "create",
    "export_answers",
    "import_answers",
    "report",
    "serve",
    "write_pictures",
]
