"""Word packs: `/pack`, and the packs that each server keeps."""
