"""Scripts that train the weights shipped with partseek: run `pairs`, `teacher`, then `encoder`. See docs/ranking.md."""
