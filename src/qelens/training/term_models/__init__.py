"""Training the recogniser, the entity aligner and their encoder. Everything here needs the train extra."""
