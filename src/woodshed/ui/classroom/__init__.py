"""The screens of a class: the teacher's, the projector's and a student's."""
