from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from aparsin.jobs.models import Job
from aparsin.web.api import ProblemSerializer, caller


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "task", "state", "step", "done", "total", "result", "error"]


class JobView(APIView):
    @extend_schema(
        summary="Follow a job that you started",
        responses={200: JobSerializer, 404: ProblemSerializer},
    )
    def get(self, request: Request, job_id: UUID) -> Response:
        job = get_object_or_404(Job, id=job_id, started_by=caller(request))
        return Response(JobSerializer(job).data)
