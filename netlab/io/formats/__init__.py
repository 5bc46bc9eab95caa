"""From bytes to tables of text. To add a format, write its reader and list it in ``registry``."""
