"""What follows from a network or a result: accuracy, reasons, suggestions and sentences."""
