"""What several of the campaign's features need. Nothing here imports a feature of the campaign."""
