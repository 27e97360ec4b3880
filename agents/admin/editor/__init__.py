"""Forms for a draft, made from the design's classes. A new part needs no code here."""
