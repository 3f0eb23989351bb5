"""Running the term recogniser and the entity aligner of KG-IQES, without torch."""
